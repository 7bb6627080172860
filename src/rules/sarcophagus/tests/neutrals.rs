use super::*;
use crate::rules::sarcophagus::fighter::Alertness;
use crate::rules::sarcophagus::neutrals::{self, Wanted};
use crate::rules::sarcophagus::{morale, movement, scenario, traits};

/// The neutrals are Group `c`.
fn beset(red: &[&str], neutrals: &[&str]) -> Game {
    with_neutrals(fight(red, &["@AN40"]), neutrals, true)
}

/// Each Group of a kind, as the first weapon of each of its models, or its name if that tells more.
fn groups_of(kind: i32, describe: fn(&Fighter) -> String) -> Vec<String> {
    let group = |face| {
        let mut game = fight_on(open_table().scenario("straw-dogs"), &["@A1"], &["@AN40"]);
        let group = game.run(&[kind, face], &[], |cx| {
            neutrals::summon(cx, Wanted::Any, cell("T20"))
        });
        let members = game
            .present_in(group)
            .into_iter()
            .map(|it| describe(&game.state.fighters[it]));
        members.collect::<Vec<_>>().join(" ")
    };
    (1..=6).map(group).collect()
}

fn by_weapon(fighter: &Fighter) -> String {
    fighter.weapons[0]
        .weapon
        .id
        .as_str()
        .rsplit('-')
        .next()
        .unwrap()
        .to_owned()
}

fn by_name(fighter: &Fighter) -> String {
    fighter.profile.id.to_string()
}

fn first_quarry(game: &mut Game) -> String {
    let log = game.play("end", &[]).log();
    log.split("goes for ")
        .nth(1)
        .unwrap_or_else(|| panic!("{log}"))
        .lines()
        .next()
        .unwrap()
        .to_owned()
}

#[test]
fn neutral_generation_and_morale() {
    let mut game = beset(
        &["@C2"],
        &["trespasser @T20", "trespasser @V20", "trespasser @X20"],
    );
    game.slay("c.2", "a.1").slay("c.3", "a.1");
    assert!(game.is_shaken(unit("c")));
    game.run(&[1], &[], morale::test_forces);
    assert_eq!(game.of("c.1").duty.exit, Some(Exit::Fled));
}

#[test]
fn neutral_groups_uncivilized() {
    let expected = [
        "rifle rifle machete machete bazooka",
        "fangs rifle rifle rifle amr",
        "fangs fangs scattergun scattergun lmg",
        "fangs fangs machete machete machete",
        "fangs fangs fangs fangs lmg",
        "amr bazooka lmg fangs fangs",
    ];
    assert_eq!(groups_of(1, by_weapon), expected);
}

#[test]
fn neutral_groups_tideswept() {
    let expected = [
        "axe axe axe rifle rifle",
        "gun rifle rifle rifle",
        "anchor axe axe axe",
        "cannon rifle rifle rifle",
        "anchor anchor gun",
        "anchor anchor cannon",
    ];
    assert_eq!(groups_of(2, by_weapon), expected);
}

#[test]
fn neutral_groups_those_beneath() {
    let expected = [
        "repeater repeater repeater chaingun projector",
        "repeater repeater projector projector magnums",
        "repeater repeater chaingun chaingun magnums",
        "sweeper magnums magnums chaingun",
        "cannon repeater repeater projector",
        "hmg repeater repeater repeater",
    ];
    assert_eq!(groups_of(3, by_weapon), expected);
}

#[test]
fn neutral_groups_hive() {
    let expected = [
        "husk husk husk shambler shambler",
        "locust husk husk husk husk",
        "locust locust husk husk shambler",
        "locust locust locust locust locust",
        "nidomorph shambler shambler shambler shambler",
        "nidomorph locust locust locust",
    ];
    assert_eq!(groups_of(4, by_name), expected);
}

#[test]
fn neutrals_wander_until_alerted() {
    let idle = |red| with_neutrals(fight(&[red], &["@AN40"]), &["scav-butcher @C25"], false);
    assert_eq!(idle("@C2").play("end", &[3]).at("c.1"), "I25");
    assert!(idle("@C13").play("end", &[]).log().contains("goes for a.1"));
    let mut game = with_neutrals(fight(&["@C8"], &["@C2"]), &["scav-butcher @C25"], false);
    assert_eq!(
        game.play("shoot a.1 b.1", &[1]).of("c.1").duty.alertness,
        Alertness::Curious(cell("C8"))
    );
    let mut game = idle("@AM2");
    game.run(&[], &[], scenario::set_out);
    assert_eq!(game.play("end", &[3]).carried_by(model("c.1")).count(), 1);
}

#[test]
fn attack_alerts_neutrals() {
    let game = with_neutrals(
        fight(&["@C2"], &["@AN40"]),
        &["trespasser @C20", "trespasser @AM20"],
        false,
    );
    let mut game = with_neutrals(game, &["trespasser @C32", "trespasser @C34"], false);
    game.play("shoot a.1 c.1", &[1]);
    assert_eq!(
        ["c.2", "d.1", "d.2"].map(|it| game.of(it).duty.alertness == Alertness::Alerted),
        [true, true, false]
    );
}

#[test]
fn ranged_neutral_priority() {
    let game = || beset(&["@C10", "sort-sweeper @E10", "@G10"], &["terranaut @E18"]);
    assert_eq!(first_quarry(&mut game()), "a.2: it is the finest in sight");
    assert_eq!(
        first_quarry(game().play("shoot a.3 c.1", &[1])),
        "a.3: it has fired most at the Group"
    );
    assert_eq!(
        first_quarry(
            game()
                .play("shoot a.3 c.1", &[1])
                .afflict("a.1", Status::Downed)
        ),
        "a.1: it is down"
    );
}

#[test]
fn cqc_neutral_priority() {
    let game = || beset(&["@C15", "@J20"], &["scav-mongrel @C20"]);
    assert_eq!(first_quarry(&mut game()), "a.1: it is within a move");
    assert_eq!(
        first_quarry(game().afflict("a.2", Status::Downed)),
        "a.2: it is down"
    );
    assert_eq!(
        first_quarry(&mut beset(&["@C10"], &["scav-mongrel @C20"])),
        "a.1: it is within a run"
    );
}

#[test]
fn uncivilized_autopass() {
    let mut game = beset(
        &["@C2"],
        &[
            "scav-butcher @T20",
            "scav-exterminator @T24",
            "scav-mongrel @T28",
            "scav-butcher @AM2",
        ],
    );
    assert!(
        ["c.1", "c.2", "c.3"]
            .into_iter()
            .all(|it| game.passes_grit(it, &[]))
            && !game.passes_grit("c.4", &[1])
    );
}

#[test]
fn spiked_and_razorscale_armor() {
    assert_eq!(
        beset(&["@C2"], &["scav-mongrel @C3"])
            .play("fight a.1 c.1", &[1, 1])
            .damage("a.1", Part::Legs),
        1
    );
    assert!(
        beset(&["@C2"], &["intruder @C3"])
            .play("fight a.1 c.1", &[1, 9])
            .of("a.1")
            .is(Status::Bleedout)
    );
}

#[test]
fn tideswept_nerve() {
    let mut game = beset(&["@C2"], &["intruder @C10", "leviathan @C14"]);
    game.alter("c.1", |it| it.body.grit_lost = 1)
        .passes_grit("a.1", &[1]);
    assert!(game.of("c.1").grit() == 7 && traits::ignores_morale(&game, model("c.2")));
}

#[test]
fn murk_titan_degrades() {
    let mut game = beset(&["@C2"], &["murk-titan @C20", "trespasser @C23"]);
    let guns = |game: &Game| {
        game.of("c.1")
            .ready_slots()
            .filter(|&slot| game.of("c.1").is_gun(slot))
            .count()
    };
    assert_eq!(
        (
            guns(game.scar("c.1", Part::Torso, 9)),
            game.speed(model("c.1"))
        ),
        (1, inches(6))
    );
    assert_eq!(guns(game.scar("c.1", Part::Torso, 12)), 0);
    game.alter("c.2", |it| it.traits.push(Trait::Valorous))
        .alter("c.1", |it| it.traits.push(Trait::Valorous));
    assert_eq!(
        first_quarry(&mut game),
        "c.2: it is the nearest of any side"
    );
    assert!(game.question().prompt().contains("d4"));
}

#[test]
fn terranaut_low_profile() {
    let attack =
        beset(&["@C2"], &["terranaut @C18", "jackalope @C10"]).attack_with("a.1", "c.1", false);
    assert_eq!(
        (attack.defense.cover.tier, save_of(&attack)),
        (Tier::Soft, 6)
    );
}

#[test]
fn tommyknocker_tunnels_and_smokes() {
    let mut game = beset(&["@C2"], &["tommyknocker @C38", "terranaut @F38"]);
    game.run(&[], &[], |cx| {
        neutrals::surface(cx);
        Ok(())
    });
    let gap = game
        .foes(model("c.1"))
        .map(|foe| game.board.gap(foe, model("c.1")))
        .min()
        .unwrap();
    assert!(
        (inches(12)..inches(18)).contains(&gap) && game.is_within(model("c.1"), model("c.2"), 6)
    );
    game.hurt("c.1", Part::Legs, 4, &[12, 2]);
    let here = game.cell_of(model("c.1"));
    assert_eq!(game.board.map().terrain(here), Some(Terrain::Smoke));
    assert_eq!(game.terrain_at(here), Terrain::Open);
}

#[test]
fn jackalope_outriggers() {
    assert_eq!(firefight("jackalope", "").need(), 4);
    let mut game = fight(&["jackalope @J10"], &["@J12"]);
    assert_eq!(
        movement::Stride::disengaging(&game, model("a.1")).allowance,
        inches(4)
    );
    game.play("disengage a.1", &[1, 4, 1]);
    assert_eq!(
        (game.damage("b.1", Part::Arms), game.of("a.1").armor_value()),
        (2, 2)
    );
}

#[test]
fn tinstar_shock_and_awe() {
    assert_eq!(
        beset(&["@C2"], &["tinstar @C6"])
            .play("charge a.1 c.1", &[6])
            .at("a.1"),
        "C2"
    );
}

#[test]
fn mindless_vessels() {
    let mut game = fight(&["husk @C2"], &["@C8"]);
    game.afflict("a.1", Status::Downed)
        .afflict("a.1", Status::Toxin)
        .play("begin a.1", &[6]);
    assert!(
        game.of("a.1").body.statuses.is_empty()
            && game.play("shoot a.1 b.1", &[1, 12]).of("a.1").ap == 3
    );
    let mut game = beset(&["@C2", "@C7"], &["shambler @C6"]);
    game.play("charge a.1 c.1", &[4, 1, 4, 1]);
    assert_eq!(
        (game.of("c.1").duty.exit, game.damage("a.2", Part::Arms)),
        (Some(Exit::Killed), 2)
    );
}

#[test]
fn locust_dark_harvest() {
    let mut game = beset(&["@T4", "@A40"], &["locust @T3"]);
    assert!(
        game.attack_with("a.1", "c.1", false)
            .defense
            .is_armored(Part::Legs)
    );
    game.afflict("a.1", Status::Downed).play("end", &[]);
    assert_eq!(game.of("a.1").duty.exit, Some(Exit::Casualty));
}

#[test]
fn nidomorph_matriarch() {
    let mut game = fight(&["nidomorph @C2"], &["@C12", "@H12"]);
    game.play("shoot a.1 b.1 kaleidobarbs", &[7, 1, 1, 1, 6])
        .play("end", &[])
        .play("begin b.1", &[6, 4, 2]);
    assert_eq!(game.damage("b.2", Part::Arms), 2);
    let mut game = fight(&["nidomorph @C2"], &["@C4"]);
    game.afflict("a.1", Status::Bleedout)
        .run(&[4, 2], &[], traits::at_bottom_of_turn);
    assert!(game.of("b.1").is(Status::Virus));
}
