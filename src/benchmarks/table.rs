//! The tape measure and the odds. The argument is the side of a generated table, in inches.

use divan::{Bencher, black_box};

use crate::dice::{Die, Distribution, Seed, Test};
use crate::table::{Base, Density, DistanceField, Landscape, Length, Map, OnFoot, Reach, Theme};

const SIDES: [i16; 2] = [48, 96];

fn table(side: i16) -> Map {
    let landscape = Landscape {
        width: side,
        depth: side,
        theme: Theme::Mixed,
        density: Density::Normal,
    };
    landscape.generate(Seed(0)).expect("the size is in bounds")
}

#[divan::bench(args = SIDES)]
fn reach_of_a_ten_inch_move(bencher: Bencher, side: i16) {
    let map = table(side);
    let mover = Base::point(map.zone().centre());
    bencher.bench_local(|| Reach::new(&map, mover, Length::INCH * 10, &OnFoot));
}

#[divan::bench(args = SIDES)]
fn distances_to_the_centre(bencher: Bencher, side: i16) {
    let map = table(side);
    let centre = map.zone().centre();
    bencher.bench_local(|| DistanceField::toward(&map, [centre], Base::point(centre), &OnFoot));
}

/// The casualties of thirty d10 shots that hit on 5+, wound on 6+ and are saved on 8+.
#[divan::bench]
fn odds_of_a_volley() -> Distribution {
    let chance = |face| Test::at_least(Die::D10, black_box(face)).chance();
    let casualty = chance(5) * chance(6) * (1.0 - chance(8));
    Distribution::either(casualty, 1).times(black_box(30))
}
