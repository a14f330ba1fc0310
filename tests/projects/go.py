FILES = {
    "go.mod": """\
module example.com/shelf

go 1.18
""",
    "lib/money/money.go": """\
package money

import "errors"

type Coin int

const (
	Cent Coin = iota
	Euro
)

type Price struct {
	Cents int
	Coin  Coin
}

func New(cents int) *Price { return &Price{Cents: cents, Coin: Cent} }

func Split(price Price, ways int) (Price, error) {
	if ways == 0 {
		return Price{}, errors.New("no ways")
	}
	return Price{price.Cents / ways, Euro}, nil
}
""",
    "lib/money/format.go": """\
package money

import "strconv"

func (p *Price) Format(signs ...string) string {
	text := strconv.Itoa(p.Cents)
	for _, sign := range signs {
		text += sign
	}
	return text
}

func First[T any](items []T) T { return items[0] }
""",
    "lib/loans/loan.go": """\
package loans

import (
	"sync"

	"example.com/shelf/lib/money"
)

type Fined interface {
	Fine(days int) *money.Price
}

type item struct {
	title string
	money.Price
}

type Loan struct {
	item
	lock sync.Mutex
}

type Hire = Loan

func (l *Loan) Fine(days int) *money.Price {
	l.lock.Lock()
	defer l.lock.Unlock()
	return money.New(l.Cents * limit(days))
}
""",
    "lib/loans/report.go": """\
package loans

import cash "example.com/shelf/lib/money"

var stock = []item{{title: "Emma"}}

func limit(days int) int { return days + len(stock) }

func Report(fined Fined, hire *Hire) string {
	half, err := cash.Split(*fined.Fine(1), 2)
	if err != nil {
		return hire.title
	}
	switch found := fined.(type) {
	case *Loan:
		return found.Format()
	}
	return half.Format(cash.First([]string{"c"}))
}
""",
    "lib/loans/loan_test.go": """\
package loans

func checkFine() {
	loan := new(Loan)
	if loan.Fine(limit(2)).Cents != 0 {
		panic(Report(loan, loan))
	}
}
""",
}
