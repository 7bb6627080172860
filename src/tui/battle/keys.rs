//! Every key of the battle screen.

use std::path::PathBuf;

use super::picker::{Listing, Picker, Pointing, Stage, is_travel};
use super::{Battle, State, Tool, flow};
use crate::engine::{Order, Policy, Purpose, Seat, StandingAnswer, Subject, UnitId, View};
use crate::table::Cell;
use crate::tui::keys::{Key, Keymap, Step};

#[derive(Debug, Clone)]
pub enum Action {
    Pick(Picking),
    Look(Looking),
    Type(Typing),
    Open(Opening),
    Obey(Order),
    /// Give a standing answer to the question at hand.
    Stand(Policy),
    SetStanding(StandingAnswer),
    DeployAll,
    Undo,
    Hint,
    GoTo(Subject),
    Zoom,
    Sight,
    Lettering,
    Skip,
    TakeKeyboard(Seat),
    SaveAs(PathBuf),
    Nothing,
    Leave,
    /// Leave although the game could not be saved.
    Abandon,
}

#[derive(Debug, Clone, Copy)]
pub enum Picking {
    Step(Step),
    /// Go to a row, and take it unless it should be looked at first.
    Row(usize),
    Select(usize),
    Digit(char),
    Cursor(i16, i16),
    PointAt(Cell),
    /// Go on to the chosen row's cells, and point at this one.
    AimAt(Cell),
    Cycle {
        forward: bool,
    },
    SingleOut,
    Confirm,
    Refine,
    Back,
}

#[derive(Debug, Clone, Copy)]
pub enum Looking {
    Cursor(i16, i16),
    At(Cell),
    Cycle { forward: bool },
    Anchor,
    Stop,
}

#[derive(Debug, Clone, Copy)]
pub enum Typing {
    /// With these words typed already.
    Begin(&'static str),
    Complete {
        forward: bool,
    },
    Recall {
        earlier: bool,
    },
    Run,
    Cancel,
}

/// A dialog, or another screen.
#[derive(Debug, Clone, Copy)]
pub enum Opening {
    Menu,
    Rosters,
    Find,
    Card,
    Log,
    Legend,
    Briefing,
    Reference,
    Standing,
    PolicyOf(Seat, Option<UnitId>),
    RangeOf(Seat, Option<UnitId>),
    Players,
    PlayerOf(Seat),
    Concede,
    SaveAs,
    Result,
}

type Keys = Keymap<Action>;

impl Battle {
    pub(super) fn keymap(&self) -> Keys {
        let keys = match (&self.tool, &self.state) {
            (_, &State::HandOver(seat)) => {
                let keys = Keys::new().hint(Key::ENTER, Action::TakeKeyboard(seat), "ready");
                return keys.hint('q', Action::Leave, "leave");
            }
            (Some(Tool::CommandLine(_)), _) => return command_line_keys(),
            (Some(Tool::Look(_)), _) => look_keys(),
            (None, State::Asking(picker)) => self.question_keys(picker),
            (None, State::Over) if !self.is_showing() && self.keeper.is_campaign() => {
                Keys::new().hint(Key::ENTER, Action::Leave, "back to the campaign")
            }
            (None, State::Over) if !self.is_showing() => Keys::new()
                .hint(Key::ENTER, Action::Open(Opening::Result), "result")
                .hint('q', Action::Leave, "leave"),
            (None, _) => Keys::new().hint(Key::SPACE, Action::Skip, "skip").hint(
                Key::ESC,
                Action::Open(Opening::Menu),
                "menu",
            ),
        };
        self.general_keys(keys)
    }

    fn question_keys(&self, picker: &Picker) -> Keys {
        let is_playing = self.feed.playback.is_playing();
        let is_deploying = picker.purpose() == Some(Purpose::Deploy)
            && flow::suggested_place(&self.game).is_some();
        let keys = Keys::new()
            .when(is_playing, |keys| {
                keys.alias(Key::SPACE, Action::Skip)
                    .alias(Key::ESC, Action::Skip)
            })
            .hint(
                Key::ENTER,
                Action::Pick(Picking::Confirm),
                confirming(picker),
            )
            .when(is_deploying, |keys| {
                keys.hint('D', Action::DeployAll, "deploy my side")
            });
        let keys = match picker.stage() {
            Stage::Listing(listing) => listing_keys(keys, listing, picker, self.view()),
            Stage::Pointing(pointing) => pointing_keys(keys, pointing),
        };
        keys.when(!picker.is_at_top(), |keys| {
            keys.hint(Key::ESC, Action::Pick(Picking::Back), "back")
        })
        .when(!picker.refinements().is_empty(), |keys| {
            keys.hint(Key::SPACE, Action::Pick(Picking::Refine), "adjust")
        })
        .key('t', Action::Hint, "a hint: what the computer would do")
    }

    fn general_keys(&self, keys: Keys) -> Keys {
        let open = Action::Open;
        let look = |across, down| Action::Look(Looking::Cursor(across, down));
        keys.when(self.keeper.failure().is_some(), |keys| {
            keys.hint('S', open(Opening::SaveAs), "save elsewhere")
        })
        .hint('z', Action::Zoom, "zoom")
        .hint('u', Action::Undo, "undo")
        .hint(Key::ESC, open(Opening::Menu), "menu")
        .hint('x', look(0, 0), "look")
        .cursor(look, "look round the table")
        .key('v', Action::Sight, "shade what is out of sight")
        .key(
            'i',
            open(Opening::Card),
            "the model's whole card, with its rules",
        )
        .key('r', open(Opening::Rosters), "rosters")
        .key('/', open(Opening::Find), "find a unit")
        .key('b', open(Opening::Log), "the battle log, with every die")
        .key('g', open(Opening::Legend), "legend")
        .key(
            '#',
            Action::Lettering,
            format!("counters show {}", self.lens.lettering.next().name()),
        )
        .key('o', open(Opening::Standing), "standing answers")
        .key('R', open(Opening::Reference), "look up a rule")
        .key(':', Action::Type(Typing::Begin("")), "type a command")
        .key('q', Action::Leave, "leave; the game is saved")
    }
}

/// What Enter does.
fn confirming(picker: &Picker) -> &'static str {
    let sets_down = picker.preview().is_some_and(|it| !it.routes.is_empty());
    match picker
        .next()
        .filter(|next| next.is_complete())
        .and_then(|next| next.purpose())
    {
        _ if picker.is_at_rest() => "suggest",
        Some(Purpose::Move) => "move",
        Some(Purpose::Deploy) if sets_down => "deploy",
        Some(Purpose::Shoot) => "fire",
        Some(Purpose::Charge) => "charge",
        Some(Purpose::Fight) => "strike",
        _ => "choose",
    }
}

fn listing_keys(mut keys: Keys, listing: &Listing, picker: &Picker, view: &View) -> Keys {
    let pick = Action::Pick;
    let can_decline = listing
        .rows
        .iter()
        .any(|row| row.purpose == Some(Purpose::Decline));
    let stand = |keys: Keys| {
        keys.hint('A', Action::Stand(Policy::Always), "always")
            .when(can_decline, |keys| {
                keys.hint('N', Action::Stand(Policy::Never), "never")
            })
    };
    keys = keys.when(picker.habit().is_some() && picker.is_at_top(), stand);
    if listing.takes_numbers() {
        let digits = ('0'..='9').map(|digit| (digit.into(), pick(Picking::Digit(digit))));
        keys = keys.group("0-9", digits, "type it").hinted();
    }
    let peer = listing.actor.as_ref().and_then(|_| picker.next_peer(view));
    let cycle = |forward| pick(Picking::Cycle { forward });
    keys = match peer {
        Some(Subject::Model(_)) => cycling(keys, cycle, "next model"),
        Some(_) => cycling(keys, cycle, "next unit"),
        None => keys
            .key(Key::TAB, cycle(true), "the next open choice")
            .alias(Key::BACK_TAB, cycle(false)),
    };
    if listing.actor.is_some() && picker.can_single_out(view) {
        keys = keys.key(
            'M',
            pick(Picking::SingleOut),
            "orders for the squad's single models",
        );
    }
    for (key, forward) in [
        (Key::RIGHT, true),
        ('l'.into(), true),
        (Key::LEFT, false),
        ('h'.into(), false),
    ] {
        keys = keys.alias(key, pick(Picking::Cycle { forward }));
    }
    let keyed = listing
        .rows
        .iter()
        .enumerate()
        .filter_map(|(index, row)| Some((row.key?, index, row)));
    let (numbered, lettered): (Vec<_>, Vec<_>) = keyed.partition(|(key, ..)| key.is_ascii_digit());
    for (key, index, row) in lettered {
        keys = keys.key(key, pick(Picking::Row(index)), row.label.clone());
    }
    keys.digits(
        numbered.len(),
        |number| pick(Picking::Row(numbered[number].1)),
        "choose by number",
    )
    .list(|step| pick(Picking::Step(step)), "move through the list")
}

fn pointing_keys(keys: Keys, pointing: &Pointing) -> Keys {
    let meaning = if is_travel(&pointing.draft) {
        "advance"
    } else {
        "next target"
    };
    keys.when(
        pointing.has_stops() && pointing.draft.purpose() != Some(Purpose::Deploy),
        |keys| {
            cycling(
                keys,
                |forward| Action::Pick(Picking::Cycle { forward }),
                meaning,
            )
        },
    )
    .cursor(
        |across, down| Action::Pick(Picking::Cursor(across, down)),
        "move the cursor",
    )
}

fn look_keys() -> Keys {
    let keys = Keys::new()
        .hint(Key::ESC, Action::Look(Looking::Stop), "back")
        .alias('x', Action::Look(Looking::Stop))
        .hint(
            Key::ENTER,
            Action::Look(Looking::Anchor),
            "measure from here",
        )
        .alias(Key::SPACE, Action::Look(Looking::Anchor))
        .hint('v', Action::Sight, "sight");
    cycling(
        keys,
        |forward| Action::Look(Looking::Cycle { forward }),
        "next unit",
    )
}

fn command_line_keys() -> Keys {
    let keys = Keys::typing().hint(Key::ENTER, Action::Type(Typing::Run), "run");
    cycling(
        keys,
        |forward| Action::Type(Typing::Complete { forward }),
        "complete",
    )
    .hint(Key::ESC, Action::Type(Typing::Cancel), "back")
    .key(
        Key::UP,
        Action::Type(Typing::Recall { earlier: true }),
        "an earlier line",
    )
    .key(
        Key::DOWN,
        Action::Type(Typing::Recall { earlier: false }),
        "a later line",
    )
}

fn cycling(keys: Keys, action: impl Fn(bool) -> Action, meaning: &'static str) -> Keys {
    keys.hint(Key::TAB, action(true), meaning).key(
        Key::BACK_TAB,
        action(false),
        "the same, backward",
    )
}
