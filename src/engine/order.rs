//! One line of a script, or of the screen's `:` prompt.

use std::str::FromStr;

use super::{BadId, Change, Command, Level, Policy, Ruling, Seat, UnitId};
use crate::id::{Id, Unknown};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Order {
    /// If given, the order is refused unless this seat is being asked.
    pub seat: Option<Seat>,
    pub directive: Directive,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Directive {
    Answer(Command),
    /// The computer answers the open question.
    Auto,
    /// The computer answers every question, to the end.
    AutoAll,
    /// Every unit that is still to deploy goes where it is suggested.
    AutoDeploy,
    Undo,
    TakeBack,
    Concede,
    Standing {
        /// None for all units of the seat that is being asked.
        unit: Option<UnitId>,
        /// None for every topic.
        topic: Option<Id>,
        policy: Policy,
    },
    Referee(Ruling),
    /// Hands a seat to the computer, or back to a person.
    Computer(Seat, Option<Level>),
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum BadOrder {
    #[error(transparent)]
    Id(#[from] BadId),
    #[error(transparent)]
    Unknown(#[from] Unknown),
    #[error("write it as `{0}`")]
    Form(&'static str),
}

const STANDING: &str = "standing UNIT|all TOPIC|all ask|never|always [INCHES]";
const COMPUTER: &str = "computer SEAT random|easy|normal|hard|off";
const REFEREE: &str = "referee move|restore MODEL CELL`, `referee wounds MODEL COUNT`, \
    `referee mark|unmark MODEL MARKER` or `referee remove MODEL";
const AUTO: &str = "auto [all|deploy]";

impl Order {
    /// The verbs that every ruleset has, and none may use for its own.
    pub const VERBS: [&str; 7] = [
        "auto",
        "undo",
        "take-back",
        "concede",
        "standing",
        "computer",
        "referee",
    ];

    /// A line without its comment; none if nothing is left.
    pub fn of_line(line: &str) -> Option<Result<Self, BadOrder>> {
        let line = line.split('#').next().unwrap_or_default().trim();
        (!line.is_empty()).then(|| line.parse())
    }
}

impl From<Directive> for Order {
    fn from(directive: Directive) -> Self {
        let seat = None;
        Self { seat, directive }
    }
}

impl FromStr for Order {
    type Err = BadOrder;

    fn from_str(line: &str) -> Result<Self, BadOrder> {
        let (seat, rest) = match line.split_once(':') {
            Some((seat, rest)) => (Some(seat.trim().parse()?), rest),
            None => (None, line),
        };
        let lower = rest.to_lowercase().replace('_', "-");
        let words: Vec<_> = lower.split_whitespace().collect();
        let directive = match words[..] {
            ["auto"] => Directive::Auto,
            ["auto", "all"] => Directive::AutoAll,
            ["auto", "deploy"] => Directive::AutoDeploy,
            ["auto", ..] => return Err(BadOrder::Form(AUTO)),
            ["undo"] => Directive::Undo,
            ["take-back"] => Directive::TakeBack,
            ["concede"] => Directive::Concede,
            ["standing", unit, topic, ref policy @ ..] => Directive::Standing {
                unit: unless_all(unit).map(str::parse).transpose()?,
                topic: unless_all(topic).map(Id::new),
                policy: read_policy(policy).ok_or(BadOrder::Form(STANDING))?,
            },
            ["standing", ..] => return Err(BadOrder::Form(STANDING)),
            ["referee", verb, model, ref rest @ ..] => Directive::Referee(Ruling {
                model: model.parse()?,
                change: read_change(verb, rest).ok_or(BadOrder::Form(REFEREE))?,
            }),
            ["referee", ..] => return Err(BadOrder::Form(REFEREE)),
            ["computer", seat, "off"] => Directive::Computer(seat.parse()?, None),
            ["computer", seat, level] => Directive::Computer(seat.parse()?, Some(level.parse()?)),
            ["computer", ..] => return Err(BadOrder::Form(COMPUTER)),
            _ => Directive::Answer(Command::new(rest.trim())),
        };
        Ok(Self { seat, directive })
    }
}

fn unless_all(word: &str) -> Option<&str> {
    (word != "all").then_some(word)
}

fn read_change(verb: &str, words: &[&str]) -> Option<Change> {
    match (verb, words) {
        ("move", [cell]) => cell.parse().ok().map(Change::Move),
        ("restore", [cell]) => cell.parse().ok().map(Change::Restore),
        ("wounds", [count]) => count.parse().ok().map(Change::Wounds),
        ("mark", [mark]) => Some(Change::Mark(Id::new(mark))),
        ("unmark", [mark]) => Some(Change::Unmark(Id::new(mark))),
        ("remove", []) => Some(Change::Remove),
        _ => None,
    }
}

fn read_policy(words: &[&str]) -> Option<Policy> {
    match words {
        ["ask"] => Some(Policy::Ask),
        ["never"] => Some(Policy::Never),
        ["always"] => Some(Policy::Always),
        ["always", inches] => inches.parse().ok().map(Policy::Within),
        _ => None,
    }
}
