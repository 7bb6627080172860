//! Scenery that comes and goes: phasing, crystals, crevasses and fusion.

use super::as_one_line;
use crate::dice::Die;
use crate::engine::{Fate, Preview, Purpose, Seat, Spots, Step, Subject};
use crate::rules::vor::attack::Blow;
use crate::rules::vor::battle::Battle;
use crate::rules::vor::damage;
use crate::rules::vor::deed::{Menu, Offer};
use crate::rules::vor::game::Game;
use crate::rules::vor::scenery::{self, Piece};
use crate::table::{Base, Cell, Length, Ray, Template, Terrain, Tile, Zone};

const CREVASSE_WIDTH: Length = Length::inches(2);
const PIECES_FUSED_A_SEAT: usize = 2;

pub fn tectonic_fracture(cx: &mut Game) -> Step {
    as_one_line(cx, "lurches", |cx| {
        cx.everyone()
            .into_iter()
            .try_for_each(|model| damage::knock_down(cx, model))
    })
}

pub fn phasing_terrain(cx: &mut Game) -> Step {
    as_one_line(cx, "flickers", |cx| {
        let absent = std::mem::take(&mut cx.state_mut().environment.phased_out);
        for piece in scenery::pieces(cx.board.map()) {
            if cx.d10(Subject::Table, "phasing")? >= 9 {
                scenery::clear(cx, &piece)?;
                cx.state_mut().environment.phased_out.push(piece);
            }
        }
        for piece in absent {
            if !(7..=8).contains(&cx.d10(Subject::Table, "phasing")?) {
                cx.state_mut().environment.phased_out.push(piece);
                continue;
            }
            for model in piece.occupants(cx) {
                damage::casualty(cx, model, Fate::Killed, None)?;
            }
            scenery::lay(cx, piece.tiles)?;
        }
        Ok(())
    })
}

pub fn crystal_fields(cx: &mut Game) -> Step {
    let pylons = match cx.d10(Subject::Table, "crystals")? {
        ..=7 => 0,
        8..=9 => cx.d5(Subject::Table, "pylons")?,
        _ => cx.d10(Subject::Table, "pylons")? + 2,
    };
    for _ in 0..pylons {
        let corner = cx.random_cell();
        raise_pylon(cx, corner)?;
    }
    Ok(())
}

fn raise_pylon(cx: &mut Game, corner: Cell) -> Step {
    let pylon = scenery::cover(
        cx.board.map(),
        Zone::sized(corner, 2, 2).cells(),
        Terrain::Rock,
    );
    let caught = pylon.occupants(cx);
    cx.tell(format!("A crystal pylon erupts at {corner}"));
    scenery::lay(cx, pylon.tiles)?;
    for model in caught {
        if cx.is_on_table(model) && !damage::dodges(cx, model)? {
            damage::hit(cx, model, Blow::new(4, 0), None)?;
            damage::knock_down(cx, model)?;
        }
    }
    Ok(())
}

pub fn earthquake(cx: &mut Game) -> Step {
    let crevasses = match cx.d10(Subject::Table, "earthquake")? {
        ..=5 => 0,
        6..=7 => 1,
        8..=9 => 2,
        _ => 3,
    };
    (0..crevasses).try_for_each(|_| as_one_line(cx, "is split by a crevasse", open_crevasse))
}

/// From a random point of one long edge to a random point of the other.
fn open_crevasse(cx: &mut Game) -> Step {
    let (table, one, other) = (cx.board.map().zone(), cx.random_cell(), cx.random_cell());
    let (from, to) = if table.width() >= table.depth() {
        (
            Cell::new(one.column, -1),
            Cell::new(other.column, table.depth()),
        )
    } else {
        (Cell::new(-1, one.row), Cell::new(table.width(), other.row))
    };
    let line = Ray::between(Base::point(from), Base::point(to)).advanced(Length::inches(-2));
    // Off centre by a hair, lest a straight one take the cells on both of its rims.
    let line = line
        .turned(90)
        .advanced(Length::from_thousandths(10))
        .turned(-90);
    let cells = Template::line(line, from.distance(to) + Length::inches(4), CREVASSE_WIDTH).cells();
    for piece in scenery::pieces(cx.board.map()) {
        if piece.cells().any(|cell| cells.contains(&cell))
            && cx.befalls(Subject::Table, "scenery", 5)?
        {
            scenery::destroy(cx, &piece)?;
        }
    }
    let chasm = scenery::cover(cx.board.map(), cells, Terrain::Chasm);
    swallow(cx, &chasm, chasm.tiles.clone())
}

/// Whoever stands on the piece dodges clear or is lost, and then the new tiles are laid.
pub(super) fn swallow(cx: &mut Game, piece: &Piece, tiles: Vec<(Cell, Tile)>) -> Step {
    for model in piece.occupants(cx) {
        let base = cx.board[model].base;
        let clear = cx.nearest_room(model, base, |it| !it.cells().any(|cell| piece.covers(cell)));
        match clear.first() {
            Some(&safe) if damage::dodges(cx, model)? => cx.set_down(model, safe),
            _ => damage::casualty(cx, model, Fate::Killed, None)?,
        }
    }
    scenery::lay(cx, tiles)
}

/// The winner of a roll picks the new world's scenery, and the seats take turns to swap it in.
pub fn fusion(cx: &mut Game) -> Step {
    cx.tell("A new world fuses with this one");
    let seats: Vec<_> = cx.seats_in_play().into_iter().collect();
    if seats.is_empty() {
        return Ok(());
    }
    let first = cx.even_roll_off("fusion", Die::D10, &seats)?;
    let theme = cx.ask(first, |_| theme_menu())?;
    let mut turns: Vec<Seat> = cx.clockwise_from(first).collect();
    turns.retain(|seat| seats.contains(seat));
    for seat in turns.repeat(PIECES_FUSED_A_SEAT) {
        if let Some(piece) = cx.ask(seat, |_| piece_menu(theme))? {
            cx.note(
                seat,
                format!(
                    "turns {} at {} to {theme}",
                    piece.name(),
                    piece.bounds().centre()
                ),
            );
            swallow(cx, &piece, piece.replaced_by(theme))?;
        }
    }
    Ok(())
}

/// `theme TERRAIN`
fn theme_menu() -> Menu<Terrain> {
    let themes = [
        ("woods", Terrain::Woods),
        ("rock", Terrain::Rock),
        ("water", Terrain::DeepWater),
        ("rubble", Terrain::Rubble),
    ];
    let themes = themes
        .map(|(word, it)| Offer::answer(word, it.name(), it).preferred_if(it == Terrain::Woods));
    let offer = Offer::to(
        "theme",
        "Choose its scenery",
        Menu::list("choose the new scenery", themes),
    );
    Menu::list(
        "what is the new world made of?",
        [offer.purpose(Purpose::Decide)],
    )
}

/// `fuse CELL` or `pass`
fn piece_menu(theme: Terrain) -> Menu<Option<Piece>> {
    let survey = move |battle: &Battle| {
        let tiles = scenery::pieces(battle.board.map())
            .into_iter()
            .flat_map(|piece| piece.tiles);
        (
            Spots::new(
                tiles
                    .filter(|(_, tile)| tile.terrain != theme)
                    .map(|(cell, _)| cell),
            ),
            (),
        )
    };
    let pieces = Menu::cells("choose a piece of scenery", survey, |_, _, cell| {
        Menu::planned(move |battle| Piece::at(battle.board.map(), cell)).preview(|_, piece| {
            Preview {
                area: piece.iter().flat_map(Piece::cells).collect(),
                ..Preview::default()
            }
        })
    });
    let fuse = Offer::to("fuse", "Replace a piece", pieces).purpose(Purpose::Decide);
    let pass = Offer::answer("pass", "Pass", None).purpose(Purpose::Decline);
    Menu::list(format!("turn a piece of scenery to {theme}?"), [fuse, pass])
}
