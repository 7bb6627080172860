//! The Battle Terrain results that put something on the table, or take it off.

use super::battle_terrain::under;
use super::*;
use crate::engine::Event;
use crate::rules::vor::battle_terrain::Effect;
use crate::rules::vor::markers::{self, MarkerKind};
use crate::table::Map;

/// With one marker already placed.
fn beside(effect: Effect, kind: MarkerKind, at: &str, red: &[&str], blue: &[&str]) -> Game {
    let mut game = table(red, blue).build();
    game.arrange(|cx| {
        cx.state_mut().environment.effects.push(effect);
        markers::add(cx, kind, cell(at));
        cx.state_mut().stage = crate::rules::vor::turn::Stage::Zoning;
    });
    game.start(&[]);
    game
}

/// A table so small that whatever falls on it hits both models, which are in melee.
fn cramped(result: &str) -> Scene<Vor> {
    let mut scene = under(result, &["commander +power-armor @ A1"], &["vanguard @ B1"]);
    scene.setup.map = Arc::new(Map::open(3, 3));
    scene
}

fn count(game: &Game, terrain: Terrain) -> usize {
    game.board
        .map()
        .tiles()
        .filter(|(_, tile)| tile.terrain == terrain)
        .count()
}

fn impacts(game: &Game) -> usize {
    game.events()
        .iter()
        .filter(|it| matches!(it, Event::Template(_)))
        .count()
}

fn where_is(game: &Game, kind: MarkerKind) -> Vec<String> {
    game.markers_of(kind)
        .iter()
        .map(|it| it.at.to_string())
        .collect()
}

#[test]
fn phasing_terrain() {
    let mut game = under("phasing-terrain", &[RIFLEMAN, "pup @ A1"], &[BYSTANDER])
        .with(Terrain::Rock, "K7")
        .begin_after(&[9]);
    game.play("move a K7", &[]).end_turn().play("end", &[6]);
    assert!(game.lives("a.1") && game.terrain("K7") == Terrain::Open);
    game.red_again().end_turn().play("end", &[7]);
    assert!(!game.lives("a.1") && game.terrain("K7") == Terrain::Rock);
}

#[test]
fn crystal_fields() {
    let pylons = |dice: &[i32]| {
        under("crystal-fields", &["pup @ A1"], &["pup @ B1"])
            .start(dice)
            .log()
            .matches("pylon erupts")
            .count()
    };
    assert_eq!([pylons(&[7]), pylons(&[8, 5]), pylons(&[10, 4])], [0, 3, 6]);

    // The same seed raises it in the same place, now under a model.
    let erupting = |victim: &str| under("crystal-fields", &[victim], &[BYSTANDER]).start(&[8, 1]);
    let site = erupting("vanguard @ A1").board.map().pieces()[0]
        .first()
        .unwrap()
        .to_string();
    let victim = format!("vanguard @ {site}");
    assert!(!erupting(&victim).roll("dodge 6+", 6).is_prone("a.1"));
    let mut game = erupting(&victim);
    game.roll("dodge 6+", 5)
        .roll("armor 3-", 9)
        .roll("damage 5-", 9);
    assert!(game.is_prone("a.1") && game.place("a.1") != site);
}

#[test]
fn shatterstar_bushes() {
    let mut placing = under("shatterstar-bushes", &[RIFLEMAN], &[BYSTANDER]).start(&[]);
    assert!(!placing.accepts("mark J11") && !placing.play("mark K11", &[]).accepts("mark U11"));
    for at in ["V11", "AG11", "K30", "V30", "AG30"] {
        placing.play(&format!("mark {at}"), &[]);
    }
    assert_eq!(placing.rolling(), "initiative");

    let mut game = beside(
        Effect::ShatterstarBushes,
        MarkerKind::Shatterstar,
        "K12",
        &[RIFLEMAN],
        &["bull @ K19"],
    );
    game.red_again()
        .end_turn()
        .roll("shatterstar", 6)
        .red_again()
        .end_turn()
        .roll("shatterstar", 7);
    game.roll("armor 2-", 9)
        .roll("damage 5-", 9)
        .roll("armor 4-", 1);
    assert_eq!(where_is(&game, MarkerKind::Shatterstar), ["K12"]);
}

#[test]
fn crumbly_ground() {
    assert_eq!(
        under("crumbly-ground", &[RIFLEMAN], &[BYSTANDER])
            .start(&[1])
            .play("mark X24", &[])
            .rolling(),
        "initiative"
    );
    let crossing = |mover, dice: &[i32]| {
        let mut game = beside(
            Effect::CrumblyGround,
            MarkerKind::CrumblyGround,
            "K13",
            &[mover, "pup @ A1"],
            &[BYSTANDER],
        );
        game.red_again().play("move a K9", dice);
        game
    };
    assert_eq!(crossing(RIFLEMAN, &[5]).terrain("K10"), Terrain::Open);
    assert_eq!(crossing(RIFLEMAN, &[6]).terrain("K10"), Terrain::Crater);
    assert!(
        !crossing(RIFLEMAN, &[9, 5]).lives("a.1") && !crossing("apc @ K5 s", &[9]).lives("a.1")
    );
    let dodged = crossing(RIFLEMAN, &[10, 6]);
    assert_eq!(
        (dodged.place("a.1").as_str(), dodged.terrain("K10")),
        ("K8", Terrain::Chasm)
    );
}

#[test]
fn armageddon_sentry() {
    let mut game = under(
        "armageddon-sentry",
        &["commander +power-armor @ X10"],
        &[BYSTANDER],
    )
    .start(&[]);
    // An inch north brings it within 12", and a 1 makes it move again.
    game.dictate(&[1, 1])
        .roll("hit by the sentry", 8)
        .roll("damage 6-", 9)
        .roll("footing 6+", 9);
    game.roll("scatter", 9).dictate(&[5]);
    assert_eq!(
        (where_is(&game, MarkerKind::Sentry), game.rolling()),
        (vec!["X28".to_owned()], "initiative".to_owned())
    );

    let mut leaving = beside(
        Effect::ArmageddonSentry,
        MarkerKind::Sentry,
        "X2",
        &[RIFLEMAN],
        &[BYSTANDER],
    );
    assert!(leaving.dictate(&[10, 1]).board.tokens().is_empty());
}

#[test]
fn plasma_vents() {
    let mut placing = under("plasma-vents", &[RIFLEMAN], &[BYSTANDER]).start(&[]);
    assert!(!placing.play("mark K11", &[]).accepts("mark K21") && placing.accepts("mark K22"));

    let vent = |at| {
        beside(
            Effect::PlasmaVents,
            MarkerKind::PlasmaVent,
            at,
            &["commander +power-armor @ K5"],
            &[BYSTANDER],
        )
    };
    vent("K11")
        .roll("plasma vent", 3)
        .roll("armor 2-", 9)
        .roll("damage 5-", 9);
    assert_eq!(
        [
            vent("K11").dictate(&[4]).rolling(),
            vent("K12").dictate(&[3]).rolling()
        ],
        ["initiative"; 2]
    );
}

#[test]
fn viral_cloud() {
    let clouds = |dice: &[i32]| {
        where_is(
            &under("viral-cloud", &[RIFLEMAN], &[BYSTANDER]).start(dice),
            MarkerKind::ViralCloud,
        )
    };
    assert!(clouds(&[1]).is_empty());
    assert_eq!(
        [clouds(&[4]), clouds(&[5, 4, 1]), clouds(&[8, 4, 1, 4, 3])].concat(),
        ["X24", "X22", "Z22"]
    );
    assert_eq!(clouds(&[10, 4, 1]), ["X24", "X22"]);

    let mut game = under("viral-cloud", &["vanguard @ X19"], &["vanguard @ X28"]).start(&[2]);
    game.roll("body 4-", 4)
        .red_again()
        .play("move a X20", &[])
        .roll("body 4-", 5);
    assert!(!game.lives("a.1") && game.lives("b.1"));
}

#[test]
fn raging_cyclone() {
    let scene = || {
        under(
            "raging-cyclone",
            &["vanguard @ X20", "pup @ A1"],
            &[BYSTANDER],
        )
        .with(Terrain::Rock, "W26")
    };
    let mut game = scene().start(&[8, 1]);
    game.roll("cyclone", 4)
        .roll("thrown", 3)
        .roll("direction", 3)
        .roll("armor 3-", 9)
        .roll("damage 7-", 9);
    assert_eq!(
        (game.place("a.1").as_str(), game.is_prone("a.1")),
        ("AC20", true)
    );
    assert_eq!(
        game.dictate(&[10, 5]).roll("scenery", 6).terrain("W26"),
        Terrain::Open
    );

    let mut game = scene().start(&[8, 1, 8, 8, 1]);
    assert_eq!(
        (game.place("a.1").as_str(), game.lives("a.1")),
        ("nowhere", true)
    );
    game.dictate(&[10, 1])
        .play("activate b", &[])
        .end_turn()
        .roll("thrown clear 5-", 5)
        .dictate(&[1, 3, 1]);
    assert_eq!(game.place("a.1"), "AA16");
}

#[test]
fn intervening_entity() {
    let duel = |dice: &[i32]| {
        under(
            "intervening-entity",
            &[RIFLEMAN],
            &["bull @ K40", BYSTANDER],
        )
        .start(dice)
    };
    assert!(duel(&[3, 7, 2]).shows("b.1", Status::Champion));
    assert!(!duel(&[8]).lives("b.1"));
}

#[test]
fn earthquake() {
    let crevasses = |roll| {
        let game = under(
            "earthquake",
            &["attack-helicopter @ K5"],
            &["attack-helicopter @ K40"],
        )
        .start(&[roll]);
        assert!(game.lives("a.1") && (roll < 6 || count(&game, Terrain::Chasm) >= 48));
        game.log().matches("split by a crevasse").count()
    };
    assert_eq!([5, 6, 7, 8, 9, 10].map(crevasses), [0, 1, 1, 2, 2, 3]);

    // A crevasse from the north edge to the south must cross this hedge, and this rank.
    let mut scene = under("earthquake", &["6 pup @ A2, B2, C2, D2, E2, F2"], &["pup"]);
    scene.setup.map = Arc::new(Map::open(6, 4));
    let mut game = scene.with(Terrain::Hedge, "A4:F4").build();
    game.arrange(|cx| cx.state_mut().environment.effects.push(Effect::Earthquake));
    game.arrange(|cx| cx.state_mut().stage = crate::rules::vor::turn::Stage::StartOfTurn)
        .start(&[6]);
    game.roll("scenery", 5)
        .roll("dodge 6+", 5)
        .roll("dodge 6+", 6);
    assert_eq!((count(&game, Terrain::Hedge), game.glory(2)), (0, 8));
}

#[test]
fn steam_vents() {
    let vent = |red, blue: &[&str]| {
        beside(
            Effect::SteamVents,
            MarkerKind::SteamVent(4),
            "K3",
            &[red],
            blue,
        )
    };
    assert_eq!(
        vent(RIFLEMAN, &[BYSTANDER])
            .roll("steam vent", 5)
            .place("a.1"),
        "K5"
    );
    assert_eq!(
        vent(RIFLEMAN, &[BYSTANDER])
            .roll("steam vent", 4)
            .place("a.1"),
        "K8"
    );

    let mut game = vent(RIFLEMAN, &["pup @ K8"]);
    game.dictate(&[4]).roll("armor 3-", 9).roll("damage 4-", 9);
    assert_eq!([game.place("a.1"), game.place("b.1")], ["K8", "K9"]);
    assert!(!game.is_prone("a.1"));
    assert!(
        vent(RIFLEMAN, &["bull @ K8"])
            .dictate(&[4, 1])
            .is_prone("a.1")
    );
}

#[test]
fn unknown_adversaries() {
    let overhead = |roll| {
        let mut game = cramped("unknown-adversaries").begin();
        game.end_turn().roll("the battle overhead", roll);
        game
    };
    assert_eq!(overhead(5).rolling(), "initiative");
    assert!(!overhead(6).roll("damage 8-", 1).lives("a.1"));
    let mut game = overhead(9);
    game.roll("impacts", 2)
        .roll("armor 2-", 1)
        .dictate(&[9, 9, 9])
        .roll("armor 2-", 9)
        .roll("damage 6-", 9);
    assert_eq!(impacts(&game), 2);
}

#[test]
fn asteroid_field() {
    let field = |roll| {
        let mut game = cramped("asteroid-field").begin();
        game.end_turn().roll("asteroids", roll);
        game
    };
    assert_eq!(field(1).winner(), None);
    assert!(
        !field(2)
            .roll("impacts", 1)
            .roll("damage 8-", 1)
            .lives("a.1")
    );
    assert_eq!(field(4).roll("impacts", 1).rolling(), "armor 2-");
    assert_eq!(field(7).red_again().end_turn().rolling(), "initiative");
}

#[test]
fn stellar_winds() {
    let scene = || {
        under("stellar-winds", &[RIFLEMAN], &[BYSTANDER])
            .with(Terrain::Rock, "A9")
            .with(Terrain::Wall, "A20")
    };
    assert_eq!(scene().start(&[8]).rolling(), "initiative");
    let game = scene().start(&[7, 5, 6, 4, 3]);
    assert!(game.is_prone("a.1") && !game.is_prone("b.1"));
    assert_eq!(
        [game.terrain("A9"), game.terrain("A20")],
        [Terrain::Rock, Terrain::Rubble]
    );
}

#[test]
fn cosmic_deluge() {
    let mut game = under("cosmic-deluge", &[RIFLEMAN], &["pup @ K30", "pup @ K40"])
        .begin_after(&[5, 6, 6, 3, 10]);
    assert_eq!(
        ["a.1", "b.1", "c.1"].map(|it| game.place(it)),
        ["K5", "N30", "nowhere"]
    );
    assert_eq!(game.end_turn().rolling(), "initiative");
}

#[test]
fn induction() {
    let inducted = |roll| {
        let mut game = under("induction", &[RIFLEMAN], &[BYSTANDER])
            .with(Terrain::Scrub, "J4:L6")
            .with(Terrain::Hedge, "A20")
            .begin();
        game.end_turn().roll("induction", roll);
        game
    };
    assert_eq!(
        [inducted(5).rolling(), inducted(6).rolling()],
        ["initiative", "asteroids"]
    );
    let mut game = inducted(9);
    game.dictate(&[2, 8])
        .play("theme rock", &[])
        .play("fuse J4", &[])
        .roll("dodge 6+", 6);
    assert_eq!(
        (game.asked(), count(&game, Terrain::Rock), game.lives("a.1")),
        (1, 9, true)
    );
    assert_ne!(game.place("a.1"), "K5");
}
