FILES = {
    "build.gradle.kts": 'plugins { kotlin("jvm") }\n',
    "src/library/stock/Book.kt": """\
package library.stock

enum class Genre { Novel, Atlas }

data class Author(val fullName: String, val born: Int = 0)

class Book(val title: String, val genre: Genre, val author: Author) {
    fun fee(days: Int, rate: Int = 1): Int {
        val base = days * rate
        return if (genre == Genre.Atlas) base * 2 else base
    }
}
""",
    "src/library/stock/Shelf.kt": """\
package library.stock

class Shelf {
    private val books = mutableListOf<Book>()

    fun store(book: Book) = books.add(book)

    fun titled(wanted: String): Book? = books.find { it.title == wanted }

    companion object {
        fun vacant(): Shelf = Shelf()
    }
}
""",
    "src/library/stock/Loan.kt": "package library.stock\n\nclass Loan(val item: Book, val days: Int)\n",
    "src/library/stock/State.kt": "package library.stock\n\nenum class State { Lent, Late, Lost }\n",
    "src/library/stock/Rates.kt": """\
package library.stock

const val DAILY = 2

fun fine(loan: Loan): Int = loan.days * DAILY
""",
    "src/library/desk/Bill.kt": """\
package library.desk

import library.stock.*

fun bill(loan: Loan, state: State): Int = when (state) {
    State.Lent -> loan.days * DAILY
    State.Late -> loan.item.fee(loan.days)
    State.Lost -> fine(loan)
}
""",
    "src/library/desk/Clerk.kt": """\
package library.desk

import library.stock.Book
import library.stock.Shelf

open class Clerk(val shelf: Shelf) {
    protected var taken = 0

    fun lend(title: String, days: Int): Int {
        val book: Book = shelf.titled(title) ?: return 0
        taken += book.fee(days, rate = 2)
        return book.author.born
    }
}
""",
    "src/library/desk/Manager.kt": """\
package library.desk

import library.stock.Author
import library.stock.Book
import library.stock.Genre
import library.stock.Shelf

class Manager : Clerk(Shelf.vacant()) {
    fun total(other: Clerk): Int {
        val ada = Author("Ada", born = 1815)
        shelf.store(Book("Maps", Genre.Novel, ada))
        return taken + lend(ada.fullName, 3) + other.lend("Maps", 1)
    }
}
""",
}
