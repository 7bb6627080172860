//! What a ruleset tells the table about one model's way of moving.

use crate::table::{Base, Cell, Form, Length, Terrain, Tile};

/// What comes of a base being in some position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    /// The move may end here, or go on.
    Free,
    /// The move must go on, as through a friend.
    PassThrough,
    /// The move ends here, as on touching an enemy.
    EndsMove,
    /// The base cannot be here at all.
    Barred,
}

/// The rules of one move. A closure `|cell: Cell, tile: Tile| rate` will do for simple ones.
pub trait Mobility {
    /// The inches of movement that an inch in this cell takes, at least one; none if it cannot be
    /// crossed. A large base pays the worst rate under it.
    fn rate(&self, cell: Cell, tile: Tile) -> Option<u8>;

    /// What a step between grounds of different heights costs on top of its length; none if it
    /// cannot be made. A large base stands on the highest tile under it.
    ///
    /// Unless overridden, an inch up or down is free and more is barred.
    fn climb(&self, from: Tile, to: Tile) -> Option<Length> {
        ((to.ground - from.ground).abs() <= Length::INCH).then_some(Length::ZERO)
    }

    /// How other models bear on the base being here. The mover may always leave its start.
    fn entry(&self, _base: Base) -> Entry {
        Entry::Free
    }
}

impl<Rate: Fn(Cell, Tile) -> Option<u8>> Mobility for Rate {
    fn rate(&self, cell: Cell, tile: Tile) -> Option<u8> {
        self(cell, tile)
    }
}

/// Walking by no rulebook, alone on the table: for judging maps, and for rough plans.
/// Only what is impassable and deep water stop it, and it climbs only by ladders.
#[derive(Debug, Clone, Copy)]
pub struct OnFoot;

impl Mobility for OnFoot {
    fn rate(&self, _: Cell, tile: Tile) -> Option<u8> {
        match (tile.terrain, tile.terrain.form()) {
            (Terrain::DeepWater, _) | (_, Form::Impassable) => None,
            (Terrain::Floor | Terrain::Roof | Terrain::Smoke, _) | (_, Form::Flat) => Some(1),
            (_, Form::Area | Form::Linear) => Some(2),
        }
    }

    fn climb(&self, from: Tile, to: Tile) -> Option<Length> {
        let height = (to.ground - from.ground).abs();
        if height <= Length::INCH {
            return Some(Length::ZERO);
        }
        (from.terrain == Terrain::Ladder || to.terrain == Terrain::Ladder).then_some(height)
    }
}
