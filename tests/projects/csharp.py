_PROJECT = """\
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup>
  <ItemGroup>%s</ItemGroup>
</Project>
"""
FILES = {
    "Stock/Stock.csproj": _PROJECT % "",
    "Desk/Desk.csproj": _PROJECT % '<ProjectReference Include="..\\Stock\\Stock.csproj" />',
    "Stock/Book.cs": """\
namespace Library.Stock;

public enum Genre { Novel, Atlas }

public record Author(string Name, int Born = 0);

public class Book
{
    public required string Title { get; init; }
    public Genre Kind { get; set; }
    public Author Writer { get; set; } = new Author("nobody");

    public int Fee(int days, int rate = 1)
    {
        if (Kind == Genre.Atlas) return days * rate * 2;
        return days * rate;
    }
}
""",
    "Stock/Shelf.cs": """\
using System.Text;

namespace Library.Stock
{
    public partial class Shelf
    {
        private readonly List<Book> _books = new List<Book>();

        public void Put(Book book) => _books.Add(book);

        public string Describe()
        {
            var text = new StringBuilder();
            foreach (Book book in _books) text.Append(book.Writer.Name);
            return text.ToString();
        }
    }
}
""",
    "Stock/Shelf.Search.cs": """\
namespace Library.Stock;

public partial class Shelf
{
    public bool TryFind(string title, out Book found)
    {
        found = _books.Find(book => book.Title == title);
        return found != null;
    }
}

public static class Shelves
{
    public static int Width(this Shelf shelf) => shelf.Describe().Length;
}
""",
    "Stock/Loan.cs": "namespace Library.Stock;\n\npublic record Loan(Book Item, int Days);\n",
    "Stock/State.cs": "namespace Library.Stock;\n\npublic enum State { Lent, Late, Lost }\n",
    "Stock/Rates.cs": """\
namespace Library.Stock;

public static class Rates
{
    public const int Daily = 2;
    public static int Fine() => 5;
}
""",
    "Desk/Bill.cs": """\
namespace Library.Desk;

public class Bill
{
    public int Sum(Loan loan, State state) => state switch
    {
        State.Lent => loan.Days * Rates.Daily,
        State.Late => loan.Item.Fee(loan.Days),
        State.Lost => Rates.Fine(),
        _ => 0,
    };
}
""",
    "Desk/Usings.cs": "global using Library.Stock;\n",
    "Desk/Clerk.cs": """\
namespace Library.Desk;

public class Clerk(Shelf shelf)
{
    protected int Taken;

    public int Lend(string title, int days)
    {
        if (!shelf.TryFind(title, out Book book)) return 0;
        int fee = book.Fee(days, rate: 2);
        Taken += fee;
        return fee + shelf.Width();
    }
}
""",
    "Desk/Manager.cs": """\
namespace Library.Desk;

public class Manager : Clerk
{
    public Manager() : base(Fill()) { }

    private static Shelf Fill()
    {
        var shelf = new Shelf();
        var writer = new Author("Ada", 1815);
        shelf.Put(new Book { Title = "Maps", Kind = Genre.Novel, Writer = writer });
        return shelf;
    }

    public int Total(Clerk other) => Taken + Lend("Maps", 3) + other.Lend("Maps", 1);
}
""",
}
