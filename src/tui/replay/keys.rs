//! Every key of the replay viewer.

use super::Replay;
use super::reel::{Frame, Stride, Way};
use super::take_over::Dice;
use crate::engine::Subject;
use crate::table::Cell;
use crate::tui::keys::{Key, Keymap};

#[derive(Debug, Clone, Copy)]
pub enum Action {
    Step(Stride, Way),
    Seek(Frame),
    PlayOrPause,
    Faster,
    Slower,
    NextViewer,
    NextTrails,
    Lettering,
    Zoom,
    /// Moves the cursor, and shows it if it is not shown.
    Cursor(i16, i16),
    LookAt(Cell),
    NextModel(Way),
    Find(Subject),
    StopLooking,
    Rosters,
    Log,
    Legend,
    Reference,
    Result,
    OfferTakeOver,
    TakeOver(Dice),
    Leave,
}

type Keys = Keymap<Action>;

/// One key for each way, under one name.
fn stepping(keys: Keys, [back, on]: [Key; 2], stride: Stride, meaning: &'static str) -> Keys {
    let bindings = [(on, Way::On), (back, Way::Back)];
    let bindings = bindings.map(|(key, way)| (key, Action::Step(stride, way)));
    keys.group(format!("{back} {on}"), bindings, meaning)
}

fn aliases(keys: Keys, [back, on]: [Key; 2], stride: Stride) -> Keys {
    keys.alias(back, Action::Step(stride, Way::Back))
        .alias(on, Action::Step(stride, Way::On))
}

impl Replay {
    pub(super) fn keymap(&self) -> Keys {
        let letters = |pair: [char; 2]| pair.map(Key::from);
        let play = if self.is_running { "pause" } else { "play" };
        let mut keys = Keys::new().when(self.cursor.is_some(), |keys| {
            keys.hint(Key::ESC, Action::StopLooking, "stop looking")
                .alias('x', Action::StopLooking)
                .hint(Key::TAB, Action::NextModel(Way::On), "next model")
                .cursor(Action::Cursor, "move the cursor")
        });
        keys = keys.hint(Key::SPACE, Action::PlayOrPause, play);
        if self.cursor.is_none() {
            keys = stepping(keys, [Key::LEFT, Key::RIGHT], Stride::Line, "step").hinted();
            keys = stepping(
                keys,
                [Key::UP, Key::DOWN],
                Stride::Activation,
                "step by activation",
            );
            keys = aliases(keys, letters(['h', 'l']), Stride::Line);
            keys = aliases(keys, letters(['k', 'j']), Stride::Activation);
        }
        keys = stepping(keys, letters(['[', ']']), Stride::Turn, "turn").hinted();
        keys = aliases(keys, [Key::PAGE_UP, Key::PAGE_DOWN], Stride::Turn);
        keys = keys.hint(Key::ENTER, Action::OfferTakeOver, "take over");
        keys = stepping(keys, letters(['N', 'n']), Stride::Kill, "casualty").hinted();
        keys = stepping(
            keys,
            letters([',', '.']),
            Stride::Command,
            "step by decision",
        );
        let speeds = [
            ('+'.into(), Action::Faster),
            ('='.into(), Action::Faster),
            ('-'.into(), Action::Slower),
        ];
        keys.group("+ -", speeds, "speed")
            .hinted()
            .key(
                Key::HOME,
                Action::Seek(self.reel.first()),
                "go to the start",
            )
            .key(Key::END, Action::Seek(self.reel.last()), "go to the end")
            .hint('x', Action::Cursor(0, 0), "look")
            .key(
                Key::TAB,
                Action::NextModel(Way::On),
                "the next model's card",
            )
            .alias(Key::BACK_TAB, Action::NextModel(Way::Back))
            .hint('z', Action::Zoom, "zoom")
            .key('v', Action::NextViewer, "watch as another seat saw it")
            .key(
                't',
                Action::NextTrails,
                format!("show {}", self.trails.next().name()),
            )
            .key(
                '#',
                Action::Lettering,
                format!("counters show {}", self.lettering.next().name()),
            )
            .key('r', Action::Rosters, "rosters")
            .key('b', Action::Log, "the log so far, with every die")
            .key('g', Action::Legend, "legend")
            .key('R', Action::Reference, "look up a rule")
            .when(self.is_over, |keys| {
                keys.key('e', Action::Result, "the result")
            })
            .hint(Key::ESC, Action::Leave, "back")
            .alias('q', Action::Leave)
    }
}
