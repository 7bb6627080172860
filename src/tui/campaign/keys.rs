//! Every key of the campaign screen.

use std::path::PathBuf;

use super::{Headquarters, State, Tab};
use crate::engine::{Directive, Order, Seat};
use crate::tui::battle::picker::{Listing, Picker};
use crate::tui::keys::{Key, Keymap, Step};

#[derive(Debug, Clone)]
pub enum Action {
    Pick(Picking),
    Obey(Order),
    AskOrder,
    TakeKeyboard(Seat),
    Fight,
    Records(Tab),
    Log,
    Reference,
    AskWhere,
    SaveAs(PathBuf),
    Leave,
    /// Leave although the campaign could not be saved.
    Abandon,
}

#[derive(Debug, Clone, Copy)]
pub enum Picking {
    Step(Step),
    Row(usize),
    Digit(char),
    NextActor { forward: bool },
    Confirm,
    Refine,
    Back,
}

type Keys = Keymap<Action>;

impl Headquarters {
    pub(super) fn keymap(&self) -> Keys {
        let keys = match &self.state {
            &State::HandOver(seat) => {
                let keys = Keys::new().hint(Key::ENTER, Action::TakeKeyboard(seat), "ready");
                return keys.hint('q', Action::Leave, "leave");
            }
            State::Asking(picker) => question_keys(picker),
            State::AtWar => Keys::new().hint(Key::ENTER, Action::Fight, "to battle"),
            State::Over => Keys::new(),
        };
        keys.when(self.keeper.failure().is_some(), |keys| {
            keys.hint('S', Action::AskWhere, "save elsewhere")
        })
        .hint('r', Action::Records(Tab::Rosters), "rosters")
        .hint('p', Action::Records(Tab::Battles), "past battles")
        .hint('q', Action::Leave, "leave")
        .hint('x', Action::Records(Tab::Fallen), "the fallen")
        .key('b', Action::Log, "the whole story, with every die")
        .key('R', Action::Reference, "look up a rule")
    }
}

fn question_keys(picker: &Picker) -> Keys {
    let pick = Action::Pick;
    let keys = Keys::new()
        .hint(Key::ENTER, pick(Picking::Confirm), "choose")
        .when(!picker.is_at_top(), |keys| {
            keys.hint(Key::ESC, pick(Picking::Back), "back")
        })
        .when(!picker.refinements().is_empty(), |keys| {
            keys.hint(Key::SPACE, pick(Picking::Refine), "adjust")
        })
        .when(picker.is_among_actors(), |keys| {
            keys.hint(Key::TAB, pick(Picking::NextActor { forward: true }), "next")
                .alias(Key::BACK_TAB, pick(Picking::NextActor { forward: false }))
        });
    picker
        .listing()
        .into_iter()
        .fold(keys, row_keys)
        .list(|step| pick(Picking::Step(step)), "move through the list")
        .key(
            't',
            Action::Obey(Directive::Auto.into()),
            "let the computer answer this question",
        )
        .key('u', Action::Obey(Directive::Undo.into()), "undo")
        .key(':', Action::AskOrder, "type a command")
}

fn row_keys(mut keys: Keys, listing: &Listing) -> Keys {
    if listing.takes_numbers() {
        let digits = ('0'..='9').map(|digit| (digit.into(), Action::Pick(Picking::Digit(digit))));
        keys = keys.group("0-9", digits, "type it").hinted();
    }
    let keyed = listing
        .rows
        .iter()
        .enumerate()
        .filter_map(|(index, row)| Some((row.key?, index)));
    keyed.fold(keys, |keys, (key, index)| {
        keys.alias(key, Action::Pick(Picking::Row(index)))
    })
}
