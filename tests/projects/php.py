FILES = {
    "composer.json": '{"autoload": {"psr-4": {"Library\\\\": "src/"}, "files": ["src/rates.php"]}}\n',
    "src/rates.php": """\
<?php
namespace Library;

function fine(int $days, int $daily): int { return $days * $daily; }
""",
    "src/Stock/Genre.php": """\
<?php
namespace Library\\Stock;

enum Genre { case Novel; case Atlas; }
""",
    "src/Stock/Book.php": """\
<?php
namespace Library\\Stock;

class Book
{
    const RATE = 2;
    public function __construct(public string $title, public Genre $genre) {}
    public function fee(int $days): int { return $days * self::RATE; }
}
""",
    "src/Stock/Counts.php": """\
<?php
namespace Library\\Stock;

trait Counts
{
    public function size(): int { return 1; }
}
""",
    "src/Stock/Shelf.php": """\
<?php
namespace Library\\Stock;

class Shelf
{
    use Counts;
    public static function vacant(): Shelf { return new Shelf(); }
    public function store(Book $book): Book { return $book; }
}
""",
    "src/Desk/Clerk.php": """\
<?php
namespace Library\\Desk;

use Library\\Stock\\Book;
use Library\\Stock\\Shelf;
use function Library\\fine;

class Clerk
{
    public function __construct(protected Shelf $shelf) {}
    public function lend(Book $book, int $days): int
    {
        return $this->shelf->store($book)->fee($days) + fine($days, Book::RATE);
    }
}
""",
    "src/Desk/Manager.php": """\
<?php
namespace Library\\Desk;

use Library\\Stock\\{Book, Genre, Shelf};

class Manager extends Clerk
{
    public static function total(): int
    {
        $shelf = Shelf::vacant();
        $manager = new Manager($shelf);
        $manager->lend(new Book("Maps", Genre::Atlas), 1);
        return $shelf->size() + $manager->lend(new Book("Emma", Genre::Novel), days: 3);
    }
}
""",
}
