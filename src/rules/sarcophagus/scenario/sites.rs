//! The places that a scenario marks on the table, and how they are shown.

use std::collections::BTreeSet;

use crate::engine::{Token, TokenKind};
use crate::force::Points;
use crate::rules::sarcophagus::common::*;

/// A place where something is held, searched, mended or blown up.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Site {
    pub cells: BTreeSet<Cell>,
    pub holder: Option<Seat>,
    /// Turns held, damage done or tries made.
    pub count: i32,
    /// The Table Turn in which something is due to happen here.
    pub due: Option<u16>,
    /// The roll that undoes it.
    pub need: i32,
    /// Who has had their turn at it.
    pub visitors: Vec<ModelId>,
    pub is_spent: bool,
}

/// How something that a scenario puts on the table is shown.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sign {
    pub name: &'static str,
    pub glyph: char,
    /// To computer players; nothing if nobody need go there.
    pub worth: i32,
    pub wanted_by: Option<Seat>,
}

impl Sign {
    pub const fn new(name: &'static str, glyph: char, worth: i32) -> Self {
        Self {
            name,
            glyph,
            worth,
            wanted_by: None,
        }
    }

    pub fn only_for(self, seat: Seat) -> Self {
        Self {
            wanted_by: Some(seat),
            ..self
        }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub fn show(self, cx: &mut Cx, id: &str, cells: impl IntoIterator<Item = Cell>) {
        let kind = match self.worth {
            0 => TokenKind::Marker,
            worth => TokenKind::Objective {
                worth: Points(worth),
                wanted_by: self.wanted_by,
            },
        };
        let token = Token {
            name: self.name.into(),
            glyph: self.glyph,
            cells: cells.into_iter().collect(),
            kind,
        };
        cx.set_token(Id::new(id), token);
    }

    /// Shows it on a site, in place of what was there.
    pub fn mark(self, cx: &mut Cx, site: usize) {
        self.show(
            cx,
            &format!("site-{site}"),
            cx.state.progress.sites[site].cells.clone(),
        );
    }

    /// Adds a site, and shows it.
    pub fn found(self, cx: &mut Cx, cells: BTreeSet<Cell>) {
        let site = cx.state.progress.sites.len();
        cx.state_mut().progress.sites.push(Site {
            cells,
            ..Site::default()
        });
        self.mark(cx, site);
    }
}

impl Site {
    pub(super) fn holds(&self, base: Base) -> bool {
        base.cells().any(|cell| self.cells.contains(&cell))
    }

    /// Nothing for a base that is in it or touches it.
    pub(super) fn gap(&self, base: Base) -> Length {
        let gaps = self.cells.iter().map(|&cell| base.gap(Base::point(cell)));
        gaps.min().unwrap_or(inches(1000))
    }

    pub(super) fn centre(&self) -> Cell {
        let ends = self.cells.first().zip(self.cells.last());
        ends.map_or(Cell::new(0, 0), |(&first, &last)| {
            Zone::spanning(first, last).centre()
        })
    }
}

impl World {
    pub(super) fn sites(&self) -> impl Iterator<Item = (usize, &Site)> {
        self.state.progress.sites.iter().enumerate()
    }

    /// The sites that a model is in or touches, and that are not done with.
    pub(super) fn sites_by(&self, model: ModelId) -> impl Iterator<Item = (usize, &Site)> {
        self.sites().filter(move |(_, site)| {
            !site.is_spent && site.gap(self.base_of(model)) == Length::ZERO
        })
    }

    /// Says which upright enemy, if any, is too near to a site for a model to work there.
    pub(super) fn contest(&self, model: ModelId, site: &Site, range: i32) -> Option<String> {
        let is_near = |&foe: &ModelId| {
            self[foe].is_upright()
                && if range == 0 {
                    site.holds(self.base_of(foe))
                } else {
                    site.gap(self.base_of(foe)) <= inches(range)
                }
        };
        self.foes(model)
            .find(is_near)
            .map(|foe| format!("{foe} is too near"))
    }
}

impl Cx {
    pub(super) fn site(&mut self, site: usize) -> &mut Site {
        &mut self.state_mut().progress.sites[site]
    }
}
