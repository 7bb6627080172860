use super::*;
use crate::rules::void::morale::check_morale;

const TEAM: &str = "marine-chain-gun-team";

/// `b` is near, and `c` is farther off.
fn two_targets(shooters: &str, places: &str) -> Game {
    game(&[
        red(shooters, places),
        blue("marine", "F12"),
        blue("marine", "N16"),
    ])
}

fn team_facing(enemy: &str) -> Game {
    game(&[red(TEAM, "J20, I20, K20, J19"), blue("marine", enemy)])
}

fn panics_on(game: &mut Game, dice: &[i32]) -> bool {
    game.call(dice, &[], |cx| check_morale(cx, unit("a")));
    is_marked(game, "a", "panicked")
}

#[test]
fn drop_troopers_arrive_near_an_edge() {
    let mut game = game(&[
        red("2 interdict-marine +drop-trooper", ""),
        blue("marine", "C30"),
    ]);
    assert!(game.accepts("pass"));
    let accepted = ["F10", "G10", "C16", "C17"].map(|at| game.accepts(&format!("arrive a {at}")));
    assert_eq!(accepted, [true, false, true, false]);
    assert!(is_marked(game.play("arrive a C10", &[]), "a", "holding"));
}

#[test]
fn fast_adds_half_mv() {
    let sandrunner = game(&[red("sandrunner", "J5"), BYSTANDER]);
    assert!(is_rush(&sandrunner, "move a J12"));
    assert!(sandrunner.accepts("move a J20") && !sandrunner.accepts("move a J21"));
    let charges = |enemy| {
        game(&[red("assault-androsynth", "J5"), blue("marine", enemy)]).accepts("charge a b")
    };
    assert_eq!(["J12", "J13"].map(charges), [true, false]);
}

#[test]
fn terrifying_forces_morale_checks() {
    for (place, is_checked) in [("J8", true), ("J9", false)] {
        let mut game = game(&[red("grendel", "J5"), blue("marine", place)]);
        assert_eq!(asks(game.play("skip a", &[]), "morale"), is_checked);
    }
}

#[test]
fn fearless_ignores_terrifying() {
    for brave in ["black-legionary", "grendel"] {
        let mut game = game(&[red("grendel", "J5"), blue(brave, "J8")]);
        assert!(asks(game.play("skip a", &[]), "activate"));
    }
}

#[test]
fn high_morale_uses_the_best_bonus() {
    let squad = || {
        game(&[
            red("assault-marine, assault-marine-sergeant", "J5, K5"),
            BYSTANDER,
        ])
    };
    assert!(panics_on(&mut squad(), &[2]) && !panics_on(&mut squad(), &[3]));
    assert_roll(panic(&mut squad(), "a"), "rally", 5, 1);
}

#[test]
fn immune_to_panic_skips_morale_checks() {
    assert!(panics_on(&mut firefight("marine", "marine"), &[1]));
    assert!(!panics_on(
        &mut firefight("tactical-androsynth", "marine"),
        &[]
    ));
}

#[test]
fn inspiring_rerolls_failed_morale_once() {
    let with_hero = |place| game(&[red("marine", "J5"), red("aurelian", place), BYSTANDER]);
    assert!(!panics_on(&mut with_hero("Q5"), &[1, 9]));
    assert!(panics_on(&mut with_hero("Q5"), &[1, 1]) && panics_on(&mut with_hero("R5"), &[1]));
}

#[test]
fn lethal_strike_adds_damage_dice() {
    let dice_with = |weapon| {
        let units = [red("pi", "J5"), blue("marine", "J6")];
        let mut game = begin(scene(field(&[]), &units).set("direct-blows", "on"));
        game.play("fight a", &[])
            .play(&format!("strike b.1 {weapon}"), &[9]);
        while game.rolls().len() < 2 {
            game.dictate(&[1]);
        }
        game.rolls()[1].faces.len()
    };
    assert_eq!(["combat-blade", "blaster"].map(dice_with), [2, 1]);
}

#[test]
fn marksman_adds_a_die_per_two_points() {
    for (face, dice) in [(5, 1), (8, 3)] {
        assert_roll(
            firefight("marine-sniper", "marine").play("shoot a b", &[face]),
            "to damage",
            5,
            dice,
        );
    }
}

#[test]
fn team_weapon_cannot_move_and_fire() {
    assert!(
        !team_facing("J40")
            .play("move a J21", &[])
            .accepts("shoot a b")
    );
    assert!(team_facing("Z20").accepts("shoot a b") && !team_facing("J2").accepts("shoot a b"));
    let unmanned = game(&[red(TEAM, "J20, J18, I18, K18"), blue("marine", "J40")]);
    assert!(!unmanned.accepts("shoot a b"));
    let close = preview(&team_facing("J26"), "shoot a b");
    assert_eq!(
        close.shots.len(),
        3,
        "the gun, and the two who do not fire it"
    );
}

#[test]
fn lost_crew_cost_move_and_aim() {
    let mut game = team_facing("J40");
    assert!(is_rush(lose(&mut game, &["a.4"]), "move a J24"));
    assert_roll(game.play("shoot a b", &[]), "to hit", 6, 2);

    let mut game = super::game(&[red("marine", "J5"), blue(TEAM, "J16, I16, K16, J17")]);
    lose(&mut game, &["b.3", "b.4"]).play("shoot a b", &[9, 9]);
    assert!(!is_alive(&game, "b.2") && !is_alive(&game, "b.1"));
}

#[test]
fn multiple_attacks_repeat_the_attack() {
    assert_roll(
        melee("gracchus-and-rex", "marine").play("fight a", &[]),
        "to hit",
        4,
        4,
    );
}

#[test]
fn multiple_shots_need_one_handed_weapon() {
    let omega = || two_targets("doctor-omega", "J5");
    assert_roll(
        omega().play("shoot a b using a.1 blaster", &[]),
        "to hit",
        4,
        4,
    );
    assert_roll(
        omega().play("shoot a b using a.1 gauss-rifle", &[]),
        "to hit",
        4,
        1,
    );
    let mut game = omega();
    assert_roll(
        game.play("shoot a b using a.1 blaster also c", &[4]),
        "to hit",
        4,
        2,
    );
    assert!(!is_alive(game.dictate(&[4, 1, 9]), "c.1"));
}

#[test]
fn terrain_specialist_ignores_named_rough() {
    let is_slowed = |rider, ground| {
        is_rush(
            &among(&[(ground, "A1", "Z30")], &[red(rider, "J5"), BYSTANDER]),
            "move a J11",
        )
    };
    assert!(!is_slowed("scout", Terrain::Woods) && is_slowed("scout", Terrain::Rubble));
    assert!(!is_slowed("sandrunner", Terrain::Rubble) && is_slowed("sandrunner", Terrain::Woods));
}

#[test]
fn shock_trooper_adds_one_on_the_charge() {
    let charge = |dice: &[i32]| {
        let mut game = game(&[red("brood", "J5"), blue("marine", "J8")]);
        game.play("charge a b", &[]).play("stand", dice);
        game
    };
    assert_roll(&mut charge(&[]), "to hit", 3, 1);
    assert_roll(&mut charge(&[9]), "to damage", 4, 1);
}

#[test]
fn stationary_sniper_picks_a_model() {
    let units = [
        red("marine-sniper", "J5"),
        blue("marine", "F10"),
        blue("marine-sergeant, marine", "N16, O16"),
    ];
    let mut game = game(&units);
    assert!(!is_alive(game.play("snipe a a.1 c.1", &[5, 4, 9]), "c.1"));

    let mut game = super::game(&units);
    game.play("snipe a a.1 c.1", &[4]);
    assert!(game.accepts("shoot a b") && !game.accepts("snipe a a.1 c.1"));
    assert!(
        !super::game(&units)
            .play("move a J6", &[])
            .accepts("snipe a a.1 c.1")
    );
}

#[test]
fn spomm_scans_by_best_grade() {
    let is_free = |models, enemy| {
        among(
            &[(Terrain::Wall, "A9", "X9")],
            &[red(models, "J5, K5"), blue("marine", enemy)],
        )
        .accepts("hold a")
    };
    assert!(is_free("2 assault-androsynth", "J18") && !is_free("2 assault-androsynth", "J19"));
    let led = "tactical-androsynth, tactical-androsynth-sergeant";
    assert!(is_free(led, "J42") && !is_free(led, "J43"));
}

#[test]
fn spomm_without_contact_must_advance() {
    let marching_on = |enemy| game(&[red("assault-androsynth", "J5"), blue("marine", enemy)]);
    let mut game = marching_on("J40");
    assert!(game.refusal("skip a").contains("SPOMM") && !game.accepts("move a J4"));
    assert_eq!(game.play("advance a", &[]).asked(), 2);
    assert_eq!(place(&game, "a.1"), "J9");
    assert_eq!(place(marching_on("J40").play("rush a", &[]), "a.1"), "J15");
    assert!(marching_on("J22").play("advance a", &[]).accepts("hold a"));
}

#[test]
fn strike_first_always_goes_first() {
    let mut game = game(&[red("marine", "J5"), blue("major-trask", "J8")]);
    game.play("charge a b", &[]).play("stand", &[9, 1, 9, 1, 1]);
    assert!(!is_alive(&game, "a.1") && !game.wants_die());
}

#[test]
fn leader_awareness_frees_the_unit_target() {
    let squad = || two_targets("marine-sergeant, marine", "J5, K5");
    assert!(!is_alive(squad().play("shoot a c", &[5, 1, 9, 9]), "c.1"));
    assert_eq!(squad().play("shoot a c", &[4]).asked(), 2);
    assert!(asks(squad().play("shoot a b", &[]), "to hit"));
}

#[test]
fn support_awareness_splits_fire() {
    for dice in [&[5, 1][..], &[4]] {
        let mut game = two_targets("marine, marine-rocket-launcher", "J5, K5");
        assert!(!game.accepts("shoot a c"));
        game.play("split a a.2 c", dice);
        assert_eq!(
            preview(&game, "shoot a b").shots,
            [(model("a.1"), model("b.1"))]
        );
    }
}

#[test]
fn a_sniper_who_balks_at_a_combat_loses_his_shot() {
    for (dice, may_still_shoot) in [(&[4][..], true), (&[5, 4], false)] {
        let mut game = game(&[
            red("marine-sniper", "J5"),
            red("marine", "C15"),
            blue("marine", "D15"),
            blue("marine", "P25"),
        ]);
        game.play("snipe a a.1 c.1", dice);
        assert_eq!(game.accepts("shoot a d"), may_still_shoot);
    }
}
