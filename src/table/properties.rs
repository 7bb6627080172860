//! What must hold on any table, tried on seeded random ones.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;
use crate::dice::Seed;
use crate::files::assets;

const WIDTH: i16 = 15;
const DEPTH: i16 = 12;

const OPTICS: Optics = Optics::PLAIN
    .eye_at(Percent(75))
    .seeing_into(Terrain::Woods, Length::inches(2))
    .seeing_into(Terrain::Smoke, Length::ZERO);

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn maps() -> impl Strategy<Value = Map> {
    let terrain = prop_oneof![
        6 => Just(Terrain::Open),
        1 => Just(Terrain::Woods),
        3 => select(&Terrain::ALL),
    ];
    let ground = prop_oneof![9 => Just(0), 1 => 1..=3].prop_map(Length::inches);
    let tiles = prop::collection::vec((terrain, ground), (WIDTH * DEPTH) as usize);
    tiles.prop_map(|tiles| {
        let mut map = Map::open(WIDTH, DEPTH);
        for (cell, (terrain, ground)) in map.cells().zip(tiles) {
            map.set_tile(cell, Tile { terrain, ground });
        }
        map
    })
}

fn bases() -> impl Strategy<Value = Base> {
    let footprints = [(1, 1), (1, 1), (2, 2), (1, 3)];
    let parts = (
        1..WIDTH - 1,
        1..DEPTH - 1,
        select(&Facing::ALL),
        select(footprints.to_vec()),
    );
    parts.prop_map(|(column, row, facing, (width, length))| Base {
        at: Cell::new(column, row),
        facing,
        footprint: Footprint { width, length },
    })
}

fn figures() -> impl Strategy<Value = Figure> {
    (bases(), 0..4, 1..6).prop_map(|(base, elevation, half_inches)| Figure {
        base,
        elevation: Length::inches(elevation),
        height: Length::inches(half_inches) / 2,
    })
}

fn landscapes() -> impl Strategy<Value = Landscape> {
    let sides = prop_oneof![
        Just((48, 48)),
        (12..60_i16).prop_map(|side| (side, side)),
        (12..60_i16, 12..60_i16)
    ];
    let parts = (sides, select(&Theme::ALL), select(&Density::ALL));
    parts.prop_map(|((width, depth), theme, density)| Landscape {
        width,
        depth,
        theme,
        density,
    })
}

/// The base that covers the opposite cells.
fn mirrored(map: &Map, base: Base) -> Base {
    let (bounds, at) = (base.bounds(), base.at);
    let (columns, rows) = bounds.first.vector_to(at);
    base.moved_to(
        map.opposite(bounds.last)
            .offset(columns as i16, rows as i16),
    )
}

/// Prices a leg by another method than the search's: by sampling it in a thousand places.
fn sampled_cost(map: &Map, from: Cell, to: Cell) -> Length {
    const SAMPLES: i32 = 1000;
    let (columns, rows) = from.vector_to(to);
    let rates = (0..SAMPLES).map(|sample| {
        let along = |run: i32| (run * (2 * sample + 1) + SAMPLES).div_euclid(2 * SAMPLES) as i16;
        let cell = from.offset(along(columns), along(rows));
        i32::from(OnFoot.rate(cell, map.tile(cell).unwrap()).unwrap_or(1))
    });
    from.distance(to) * rates.sum::<i32>() / SAMPLES
}

/// The first cell that can be stood on and yet cannot be walked to from the north edge.
fn cut_off_cell(map: &Map) -> Option<Cell> {
    let edge = map.zone().edge(Facing::North, 1);
    let field = DistanceField::toward(map, edge.cells(), Base::point(edge.first), &OnFoot);
    map.tiles()
        .find(|&(cell, tile)| OnFoot.rate(cell, tile).is_some() && field.distance(cell).is_none())
        .map(|(cell, _)| cell)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn sight_is_mutual(map in maps(), crowd in prop::collection::vec(figures(), 6)) {
        let occupancy = Occupancy::new(&map, crowd.iter().copied().enumerate());
        let sight = Sight::new(&map, &OPTICS).among(&occupancy, |_| true);
        for &one in &crowd {
            for &other in &crowd {
                prop_assert_eq!(sight.sees(one, other), sight.sees(other, one));
                prop_assert_eq!(sight.sees(one, other), sight.look(one, other).is_some());
            }
        }
    }

    #[test]
    fn a_unit_sees_what_any_of_it_sees(
        map in maps(),
        unit in prop::collection::vec(figures(), 3),
        targets in prop::collection::vec(figures(), 8),
    ) {
        let sight = Sight::new(&map, &OPTICS);
        for target in targets {
            let is_seen = unit.iter().any(|&looker| sight.sees(looker, target));
            prop_assert_eq!(sight.any_sees(&unit, target), is_seen);
        }
    }

    #[test]
    fn sight_is_the_same_on_a_mirrored_map(
        map in maps(),
        looker in figures(),
        targets in prop::collection::vec(figures(), 8),
    ) {
        let mirror = map.mirrored();
        let image = |figure: Figure| Figure { base: mirrored(&map, figure.base), ..figure };
        let account = |map, looker, target| {
            let sighting = Sight::new(map, &OPTICS).look(looker, target)?;
            let cover = sighting.hidden_by(|it| it.gap_to_target <= Length::INCH);
            Some((sighting.shows(), cover, sighting.areas().to_vec()))
        };
        for target in targets {
            prop_assert_eq!(
                account(&map, looker, target),
                account(&mirror, image(looker), image(target))
            );
        }
    }

    #[test]
    fn moves_cost_the_same_on_a_mirrored_map(map in maps(), mover in bases()) {
        let allowance = Length::inches(12);
        let reach = Reach::new(&map, mover, allowance, &OnFoot);
        let image = Reach::new(&map.mirrored(), mirrored(&map, mover), allowance, &OnFoot);
        for to in map.cells() {
            let opposite = mirrored(&map, mover.moved_to(to)).at;
            prop_assert_eq!(reach.cost(to), image.cost(opposite), "to {}", to);
        }
    }

    #[test]
    fn an_open_move_is_a_disc(mover in bases(), tenths in 0..120) {
        let (start, allowance) = (mover.at.offset(15, 15), Length::inches(tenths) / 10);
        let map = Map::open(46, 46);
        let reach = Reach::new(&map, mover.moved_to(start), allowance, &OnFoot);
        for to in map.cells() {
            let distance = Some(start.distance(to)).filter(|&distance| distance <= allowance);
            prop_assert_eq!(reach.cost(to), distance);
        }
    }

    #[test]
    fn a_path_is_legal_and_costs_what_it_crosses(map in maps(), mover in bases(), inches in 1..9) {
        let tile = |cell| map.tile(cell).unwrap();
        let reach = Reach::new(&map, Base::point(mover.at), Length::inches(inches), &OnFoot);
        for (to, cost) in reach.destinations() {
            let path = reach.path(to).unwrap();
            let mut expected = Length::ZERO;
            for pair in path.steps().windows(2) {
                let (from, to) = (pair[0].cell, pair[1].cell);
                prop_assert!(from.touches(to) && pair[0].cost < pair[1].cost);
                prop_assert!(OnFoot.rate(to, tile(to)).is_some());
                expected += OnFoot.climb(tile(from), tile(to)).unwrap();
            }
            for leg in path.waypoints().windows(2) {
                expected += sampled_cost(&map, leg[0], leg[1]);
            }
            prop_assert!(cost == path.cost() && cost <= Length::inches(inches));
            prop_assert!((cost - expected).abs() < Length::INCH / 25, "{:?}", path);
        }
    }

    #[test]
    fn no_path_by_single_steps_is_cheaper(map in maps(), mover in bases()) {
        let anchor = Base::point(mover.at);
        let way_back = DistanceField::toward(&map, [mover.at], anchor, &OnFoot);
        let on_foot = Reach::new(&map, anchor, Length::inches(10), &OnFoot);
        for to in map.cells() {
            if let Some(by_steps) = way_back.distance(to).filter(|&it| it <= Length::inches(10)) {
                prop_assert!(on_foot.cost(to).is_some_and(|cost| cost <= by_steps), "to {}", to);
            }
        }
    }

    #[test]
    fn a_unit_marches_in_reach_apart_and_in_one_chain(
        map in maps(),
        start in bases(),
        goal in bases(),
        models in 1..9_usize,
    ) {
        let link = Length::inches(2);
        let mut footprints = vec![Footprint::SINGLE; models];
        footprints[models / 2] = Footprint::square(2);
        let unit = plan_layout(&footprints, start.at, start.facing, map.zone(), link, |_| true);
        let reach = |base| Reach::new(&map, base, Length::inches(6), &OnFoot);
        let members: Vec<_> = unit.unwrap().into_iter().map(reach).collect();
        let plan = plan_march(&members, goal.at, link);
        prop_assert!(cut_off_from_leader(&plan, link).is_empty());
        for (member, base) in plan.iter().enumerate() {
            prop_assert!(members[member].contains(base.at));
            prop_assert!(plan[..member].iter().all(|mate| !mate.overlaps(*base)));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_generated_map_is_fair_and_playable(landscape in landscapes(), seed: u64) {
        let map = landscape.generate(Seed(seed)).unwrap();
        prop_assert_eq!((map.width(), map.depth()), (landscape.width, landscape.depth));
        prop_assert_eq!(map.playable(), Ok(()));
        prop_assert_eq!(cut_off_cell(&map), None);
        prop_assert_eq!(map.mirrored(), map);
    }
}

#[test]
fn every_built_in_map_is_fair_and_playable() {
    let maps = assets::load_folder::<Map>("maps");
    assert!(!maps.is_empty());
    for (id, map) in maps {
        assert_eq!(map.playable(), Ok(()), "{id}");
        assert_eq!(cut_off_cell(&map), None, "{id}");
        assert_eq!(map.mirrored(), map, "{id}");
        assert!(!map.description().is_empty(), "{id}");
    }
}
