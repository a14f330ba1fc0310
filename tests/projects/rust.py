"""A crate with no dependencies."""

FILES = {
    "Cargo.toml": '[package]\nname = "shelf"\nversion = "0.1.0"\nedition = "2021"\n',
    "src/lib.rs": """\
mod desk;
pub mod loans;

pub use crate::desk::Desk;
pub use loans::{Loan, State};

pub const LIMIT: u32 = 3;

pub trait Priced {
    fn price(&self, days: u32) -> u32;
    fn free(&self) -> bool {
        self.price(LIMIT) == 0
    }
}

pub fn open() -> Desk {
    let mut desk = Desk::new();
    desk.lend(Loan::new(14), "Ann");
    desk
}
""",
    "src/desk.rs": """\
use std::collections::HashMap;

use crate::loans::fines::{self, Fine};
use crate::loans::*;

pub struct Desk {
    loans: HashMap<String, Loan>,
    last: Loan,
}

impl Desk {
    pub fn new() -> Self {
        Self { loans: HashMap::new(), last: Loan::new(super::LIMIT) }
    }

    pub fn lend(&mut self, loan: Loan, reader: &str) {
        println!("{reader} has {}", loan.days);
        self.loans.insert(reader.to_string(), loan);
    }

    pub fn owed(&self) -> u32 {
        let Fine(cents) = fines::of(&self.last);
        if self.last.is_late() { cents } else { self.last.days }
    }
}
""",
    "src/loans/mod.rs": """\
pub mod fines;

use crate::Priced;

#[derive(Clone, Debug)]
pub enum State {
    Open,
    Late(u32),
    Lost { cost: u32 },
}

pub struct Loan {
    pub days: u32,
    pub state: State,
}

impl Loan {
    pub fn new(days: u32) -> Loan {
        Loan { days, state: State::Open }
    }
}

impl Priced for Loan {
    fn price(&self, days: u32) -> u32 {
        self.days * days
    }
}
""",
    "src/loans/fines.rs": """\
use super::{Loan, State};

pub struct Fine(pub u32);

pub fn of(loan: &Loan) -> Fine {
    match loan.state.clone() {
        State::Open => Fine(0),
        State::Late(days) => Fine(days * crate::LIMIT),
        State::Lost { cost } => Fine(cost),
    }
}

impl Loan {
    pub fn is_late(&self) -> bool {
        of(self).0 > 0
    }
}
""",
}
