//! Short ways to roll the book's one die, and to change how things stand.

use super::Vor;
use super::attack::at_most;
use super::state::{ModelState, UnitState};
use crate::dice::Die;
use crate::engine::{Cx, Event, ModelId, Roll, Step, Subject, UnitId};
use crate::id::Text;
use crate::table::{Base, Cell, Facing, Length, Ray};

pub type Game = Cx<Vor>;

/// Who is to answer for a loss; nobody, if it was the battlefield's doing.
pub type Blame = Option<ModelId>;

impl Game {
    pub fn model_mut(&mut self, model: ModelId) -> &mut ModelState {
        &mut self.state_mut().models[model]
    }

    pub fn unit_mut(&mut self, unit: UnitId) -> &mut UnitState {
        &mut self.state_mut().units[unit.index()]
    }

    pub fn d10(&mut self, by: impl Into<Subject>, label: &'static str) -> Step<i32> {
        self.roll(Roll::plain(by, label), Die::D10)
    }

    pub fn d5(&mut self, by: impl Into<Subject>, label: &'static str) -> Step<i32> {
        Ok((self.d10(by, label)? + 1) / 2)
    }

    /// Whether a D10 shows this or less.
    pub fn passes(&mut self, by: impl Into<Subject>, label: &'static str, most: i32) -> Step<bool> {
        Ok(self.test(Roll::plain(by, label), at_most(most))?.passed)
    }

    /// The same for a mishap, which the log should not call a pass.
    pub fn befalls(
        &mut self,
        by: impl Into<Subject>,
        label: &'static str,
        most: i32,
    ) -> Step<bool> {
        let roll = Roll::plain(by, label).because(format_args!("on {most}-"));
        Ok(self.roll(roll, Die::D10)? <= most)
    }

    pub fn random_facing(&mut self, by: impl Into<Subject>) -> Step<Facing> {
        self.pick(Roll::plain(by, "direction"), &Facing::ALL)
    }

    /// Half a roll in inches, in a random direction. It may be off the table.
    pub fn scatter(&mut self, by: impl Into<Subject> + Copy, from: Cell) -> Step<Cell> {
        let inches = self.d5(by, "scatter")?;
        Ok(heading(from, self.random_facing(by)?).cell_at(Length::inches(inches)))
    }

    /// Any cell of the table, evenly.
    pub fn random_cell(&mut self) -> Cell {
        let table = self.board.map().zone();
        let mut below = |extent: i16| self.dice().below(extent as u32) as i16;
        Cell::new(below(table.width()), below(table.depth()))
    }

    /// A whole sentence for the log.
    pub fn tell(&mut self, news: impl Into<Text>) {
        self.note(Subject::Table, news);
    }

    pub fn set_down(&mut self, model: ModelId, base: Base) {
        self.emit(Event::Placed(model, base.at, base.facing));
    }
}

pub fn heading(from: Cell, facing: Facing) -> Ray {
    Ray::ahead_of(Base {
        facing,
        ..Base::point(from)
    })
}
