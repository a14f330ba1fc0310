"""A Maven project with no dependencies."""

FILES = {
    "pom.xml": "<project><artifactId>library</artifactId></project>\n",
    "src/money/Fine.java": """package money;

public class Fine implements Comparable<Fine> {
    public static final int LIMIT = 50;
    private final int cents;

    public Fine(int cents) {
        this.cents = Math.min(cents, LIMIT);
    }

    public static Fine of(int... parts) {
        int sum = 0;
        for (int part : parts) sum += part;
        return new Fine(sum);
    }

    public Fine plus(Fine other) {
        return of(cents, other.cents);
    }

    @Override
    public int compareTo(Fine other) {
        return cents - other.cents;
    }
}
""",
    "src/shelf/Item.java": """package shelf;

import money.*;

public interface Item {
    enum State { SHELVED, LENT }

    String title();

    Fine fine(int days);

    default State state() {
        return State.SHELVED;
    }
}
""",
    "src/shelf/Stock.java": """package shelf;

abstract class Stock implements Item {
    protected final Label label;

    Stock(String title) {
        label = new Label(title, 1);
    }

    public String title() {
        return label.text();
    }
}

record Label(String text, int copies) {}
""",
    "src/shelf/Book.java": """package shelf;

import static money.Fine.of;

import money.Fine;

public class Book extends Stock {
    public Book(String title) {
        super(title);
    }

    @Override
    public Fine fine(int days) {
        return of(days, label.copies());
    }
}
""",
    "src/desk/Desk.java": """package desk;

import static money.Fine.*;

import java.util.ArrayList;
import java.util.List;
import shelf.Book;
import shelf.Item;
import shelf.Item.State;

class Desk {
    private final List<Item> items = new ArrayList<>();

    Object lend(Object wanted) {
        var book = new Book("Atlas");
        items.forEach(item -> item.title());
        if (wanted instanceof Item found) items.add(found);
        State state = book.state();
        switch (state) {
            case LENT: return book.fine(LIMIT).plus(of(1));
            default: break;
        }
        return new Book(book.title()) {
            @Override
            public State state() {
                return state;
            }
        };
    }
}
""",
}
