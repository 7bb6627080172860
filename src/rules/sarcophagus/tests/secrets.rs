use super::*;
use crate::bot;
use crate::dice::Seed;
use crate::engine::{Command, Game as Sortie, Level, Log, Source, Viewer};
use crate::force::ForceUnit;
use crate::rules::{self, ForceChoice, MapSource, Request};

/// Break Through, with Blue behind a wall. Only the seed's shuffle decides who is under each counter.
fn hidden_defence(seed: u64) -> Sortie {
    let mut request = Request::new(rules::find(&Id::new("sarcophagus")).unwrap());
    let mut map = Map::open(30, 30);
    map.fill(Zone::spanning(cell("D12"), cell("AA12")), Terrain::Wall);
    request.map = Some(MapSource::Own(Arc::new(map)));
    (request.scenario, request.seed, request.dice) = (
        Some(Id::new("break-through")),
        Some(Seed(seed)),
        crate::engine::DiceMode::Manual,
    );
    request.settings = vec![(Id::new("attacker"), Id::new("first"))];
    let force = |models: &[&str]| {
        let mut force = request.rulebook.stock_forces()[0].1.clone();
        force.units = vec![ForceUnit {
            models: models.iter().map(|it| it.parse().unwrap()).collect(),
            ..ForceUnit::default()
        }];
        ForceChoice::Vouched(force)
    };
    request.forces = vec![
        force(&[
            "watch-vigilant +watch-grenade-launcher",
            "watch-vigilant +frag-grenades",
        ]),
        force(&["pit-boss", "runt", "longtusk"]),
    ];
    let mut game = request.start().unwrap();
    let script = "roll 9;roll 1;choose first;roll 9;roll 1;choose first;deploy a O28;deploy b.1 N9;deploy b.2 O9;deploy b.3 P9;activate a";
    script
        .split(';')
        .for_each(|line| game.answer(&Command::new(line), Source::Person).unwrap());
    game
}

fn identities(game: &Sortie, viewer: Viewer) -> Vec<Option<Id>> {
    game.view(viewer)
        .members(unit("b"))
        .map(|it| it.card.model.clone())
        .collect()
}

fn two_defences() -> (Sortie, Sortie) {
    let one = hidden_defence(0);
    let differs =
        |other: &Sortie| identities(other, Viewer::Referee) != identities(&one, Viewer::Referee);
    let other = (1..).map(hidden_defence).find(differs).unwrap();
    (one, other)
}

#[test]
fn hidden_defenders_look_alike_to_the_attacker() {
    let (one, other) = two_defences();
    let red = Viewer::Seat(seat(1));
    assert_eq!(identities(&one, red), [None, None, None]);
    assert!(
        identities(&one, Viewer::Seat(seat(2)))
            .iter()
            .all(Option::is_some)
    );
    assert_eq!(one.view(red), other.view(red));
    let log = |game: &Sortie| {
        Log::of(game.setup(), red, game.journal())
            .entries()
            .to_vec()
    };
    assert_eq!(log(&one), log(&other));
    let offers = |game: &Sortie| {
        let drafts = game.question().unwrap().blank().completions();
        drafts
            .iter()
            .map(|draft| (draft.command(), draft.preview().cloned()))
            .collect::<Vec<_>>()
    };
    assert_eq!(offers(&one), offers(&other));
}

#[test]
fn hidden_defenders_make_no_difference_to_a_computer_attacker() {
    let (one, other) = two_defences();
    let imagined = |game: &Sortie| game.briefing().unwrap().imagine(Seed(7)).board().clone();
    assert!(imagined(&one) == imagined(&other));
    // A computer's own whims follow from the game's seed, so the second game borrows the first's.
    let mut record = other.record();
    record.setup = Arc::clone(one.setup());
    let other = Sortie::resume(other.rulebook(), record).unwrap().game;
    assert_ne!(
        identities(&one, Viewer::Referee),
        identities(&other, Viewer::Referee)
    );
    for level in Level::ALL {
        let answer = |game: &Sortie| bot::answer(level, &game.briefing().unwrap());
        assert_eq!(answer(&one), answer(&other));
    }
}

#[test]
fn a_hidden_defender_gives_orders_in_secret_and_is_identified_by_running() {
    let mut game = hidden_defence(0);
    let mut play = |line| {
        game.answer(&Command::new(line), Source::Person).unwrap();
        (
            game.question().unwrap().is_secret(),
            identities(&game, Viewer::Public)[0].is_some(),
        )
    };
    play("end");
    assert_eq!(
        [play("activate b"), play("move b.1 N8"), play("move b.1 N7")],
        [(true, false), (true, false), (true, true)]
    );
}

#[test]
fn a_decoy_cannot_be_told_from_its_deceiver() {
    let mut game = fight(&["@E2"], &["+deceiver @C12"]);
    game.run(&[], &[], |cx| {
        super::super::traits::before_deployment(cx, model("b.1"))?;
        super::super::movement::put(cx, model("c.1"), cell("G12"));
        Ok(())
    });
    let forecast = |target| {
        game.draft(&format!("shoot a.1 {target}"))
            .preview()
            .unwrap()
            .forecast
    };
    assert_eq!(
        (&game.model("b.1").card, game.marks("b.1"), forecast("b.1")),
        (&game.model("c.1").card, game.marks("c.1"), forecast("c.1"))
    );
    assert!(game.play("shoot a.1 c.1", &[]).accepts("choose b.1") && game.accepts("choose c.1"));
}
