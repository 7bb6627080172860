//! Dice at the table: thrown by the seed, or by the players, and always logged.

use super::{Cx, MOST_DICE, Step};
use crate::dice::{Die, Test};
use crate::engine::{Event, Menu, Offer, Purpose, Roll, Ruleset, Seat};

/// One die against its test.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Throw {
    pub face: i32,
    pub passed: bool,
}

impl<R: Ruleset> Cx<R> {
    pub fn roll(&mut self, roll: Roll, die: Die) -> Step<i32> {
        Ok(self.rolls(roll, die, 1)?[0])
    }

    pub fn rolls(&mut self, roll: Roll, die: Die, count: usize) -> Step<Vec<i32>> {
        self.throw(Roll { die, ..roll }, count)
    }

    pub fn test(&mut self, roll: Roll, test: Test) -> Step<Throw> {
        Ok(self.tests(roll, test, 1)?[0])
    }

    pub fn tests(&mut self, roll: Roll, test: Test, count: usize) -> Step<Vec<Throw>> {
        let (die, need) = (test.die, Some(test.need));
        let faces = self.throw(Roll { die, need, ..roll }, count)?;
        let judged = faces.into_iter().map(|face| Throw {
            face,
            passed: test.passes(face),
        });
        Ok(judged.collect())
    }

    /// Rolls a die with a face for each item, unless there is only one. There must be some.
    pub fn pick<T: Clone>(&mut self, roll: Roll, items: &[T]) -> Step<T> {
        let face = match items.len() {
            1 => 1,
            sides => self.roll(roll, Die(sides as u16))?,
        };
        Ok(items[face as usize - 1].clone())
    }

    /// Each seat rolls, in the order given, and adds its bonus; those tied for highest roll again.
    pub fn roll_off(&mut self, label: &'static str, die: Die, seats: &[(Seat, i32)]) -> Step<Seat> {
        let mut tied = seats.to_vec();
        while tied.len() > 1 {
            let mut totals = Vec::with_capacity(tied.len());
            for &(seat, bonus) in &tied {
                let roll = match bonus {
                    0 => Roll::plain(seat, label),
                    _ => Roll::plain(seat, label).because(format_args!("{bonus:+}")),
                };
                totals.push(self.roll(roll, die)? + bonus);
            }
            let best = totals.iter().copied().max();
            let rolled = tied.into_iter().zip(totals);
            tied = rolled
                .filter(|(_, total)| Some(*total) == best)
                .map(|(seat, _)| seat)
                .collect();
        }
        Ok(tied[0].0)
    }

    /// A [roll-off](Self::roll_off) in which nobody has a bonus.
    pub fn even_roll_off(&mut self, label: &'static str, die: Die, seats: &[Seat]) -> Step<Seat> {
        let seats: Vec<_> = seats.iter().map(|&seat| (seat, 0)).collect();
        self.roll_off(label, die, &seats)
    }

    fn throw(&mut self, mut roll: Roll, count: usize) -> Step<Vec<i32>> {
        assert!(count <= MOST_DICE, "{count} dice are thrown at once");
        let mut faces = Vec::with_capacity(count);
        for index in 0..count {
            let typed = if self.now.manual_dice {
                self.ask_for_face(&roll, index, count)?
            } else {
                None
            };
            faces.push(typed.unwrap_or_else(|| self.now.dice.roll(roll.die)));
        }
        if count > 0 {
            roll.faces.clone_from(&faces);
            self.emit(Event::Rolled(Box::new(roll)));
        }
        Ok(faces)
    }

    /// None if the player leaves it to the program.
    fn ask_for_face(&mut self, roll: &Roll, index: usize, count: usize) -> Step<Option<i32>> {
        let roller = self.veil.or(self.board.owner(roll.by));
        let roller = roller.or(self.board.playing_seats().next());
        self.ask(roller.unwrap_or(Seat::FIRST), |_| {
            let prompt = prompt(roll, index, count);
            let faces = roll
                .die
                .faces()
                .map(|face| Offer::answer(face, face.to_string(), Some(face)));
            let auto = Offer::answer("auto", "Let the program roll", None).preferred();
            let faces = Menu::list(prompt.clone(), faces.chain([auto]));
            let offer = Offer::to("roll", "Roll", faces).purpose(Purpose::Roll);
            Menu::list(prompt, [offer.about(roll.by)])
        })
    }
}

fn prompt(roll: &Roll, index: usize, count: usize) -> String {
    let need = roll.need.map(|need| format!(", needing {need}"));
    let which = (count > 1).then(|| format!(" ({} of {count})", index + 1));
    let (need, which) = (need.unwrap_or_default(), which.unwrap_or_default());
    format!("roll a {}: {}{need}{which}", roll.die, roll.label)
}
