//! Accolades that take more than one felling blow: each is earned at the book's count, not before.

use super::*;
use crate::rules::sarcophagus::fighter::Stage;
use crate::rules::sarcophagus::{campaign, combat, injury, movement, scenario};

impl Game {
    fn has_earned(&self, id: &str, feat: Feat) -> bool {
        feat.is_achieved_by(&self.of(id).record.feats)
    }

    /// Gives `a.1` its action points back.
    fn refresh(&mut self) -> &mut Self {
        self.alter("a.1", |it| (it.ap, it.moves) = (3, 0))
    }
}

/// How often `a.1` must do a deed to earn an accolade. The deed is told how often it has been done.
fn times_needed(mut game: Game, feat: Feat, deed: impl Fn(&mut Game, usize)) -> Option<usize> {
    (1..=6).find(|times| {
        deed(&mut game, times - 1);
        game.has_earned("a.1", feat)
    })
}

#[test]
fn guardian_angel_takes_three_allies_helped() {
    let game = fight(&["@C3", "@C2", "@C4", "@D3"], &["@C30"]);
    let stabilize = |game: &mut Game, done| {
        let patient = format!("a.{}", done + 2);
        game.afflict(&patient, Status::Bleedout).refresh();
        game.play(&format!("stabilize a.1 {patient}"), &[12]);
    };
    assert_eq!(times_needed(game, Feat::GuardianAngel, stabilize), Some(3));
}

#[test]
fn unbreakable_takes_two_shocks() {
    let shock = |game: &mut Game, _| {
        game.run(&[1], &[], |cx| {
            injury::shock(cx, model("a.1"))?;
            injury::end_shock(cx, model("a.1"));
            Ok(())
        });
    };
    let game = fight(&["@C2", "@Z2"], &["@C30"]);
    assert_eq!(times_needed(game, Feat::Unbreakable, shock), Some(2));
}

#[test]
fn tub_thumper_takes_three_knock_downs() {
    let knock_down = |game: &mut Game, _| {
        game.run(&[], &[], |cx| injury::knock_down(cx, model("a.1")));
        game.refresh().play("stand a.1", &[]);
    };
    let game = firefight("", "");
    assert_eq!(times_needed(game, Feat::TubThumper, knock_down), Some(3));
}

#[test]
fn stormtrooper_takes_four_misses() {
    let miss = |game: &mut Game, _| {
        game.refresh().alter("a.1", |it| it.weapons[0].uses = 0);
        game.play("shoot a.1 b.1", &[2]);
    };
    assert_eq!(times_needed(tagged(&[]), Feat::Stormtrooper, miss), Some(4));
}

#[test]
fn bastard_takes_five_saves() {
    let save = |game: &mut Game, _| {
        let blow = Blow::hazard(Amount::flat(1), 0);
        game.alter("a.1", |it| it.body.armor_lost = 0);
        game.run(&[12], &[], |cx| {
            combat::hazard_on(cx, model("b.1"), model("a.1"), &blow, Part::Torso)
        });
    };
    let game = firefight("", "");
    assert_eq!(times_needed(game, Feat::Bastard, save), Some(5));
}

#[test]
fn skirmisher_takes_three_escapes() {
    let escape = |game: &mut Game, _| {
        game.run(&[], &[], |cx| {
            movement::put(cx, model("a.1"), cell("J10"));
            Ok(())
        });
        game.refresh().play("disengage a.1", &[7]);
        game.play("choose J8", &[]);
    };
    let game = brawl("", "");
    assert_eq!(times_needed(game, Feat::Skirmisher, escape), Some(3));
}

#[test]
fn built_different_takes_three_turns_of_bleeding() {
    let mut game = firefight("", "");
    game.afflict("a.1", Status::Bleedout);
    let bleed = |game: &mut Game, _| {
        game.run(&[12], &[], |cx| {
            cx[model("a.1")].duty.stage = Stage::Waiting;
            activation::wake(cx, model("a.1"))
        });
    };
    assert_eq!(times_needed(game, Feat::BuiltDifferent, bleed), Some(3));
}

#[test]
fn street_sweeper_takes_five_neutrals_and_raid_leader_an_extreme_threat() {
    let hive = ["C20", "E20", "G20", "I20", "K20"].map(|at| format!("trespasser @{at}"));
    let hive = hive.each_ref().map(String::as_str);
    let game = with_neutrals(firefight("", ""), &hive, false);
    let slay = |game: &mut Game, done| {
        game.slay(&format!("c.{}", done + 1), "a.1");
        assert!(!game.has_earned("a.1", Feat::RaidLeader));
    };
    assert_eq!(times_needed(game, Feat::StreetSweeper, slay), Some(5));

    let mut game = with_neutrals(firefight("", ""), &["leviathan @K20"], false);
    assert!(game.slay("c.1", "a.1").has_earned("a.1", Feat::RaidLeader));
}

#[test]
fn hoarder_counts_each_cache_taken() {
    let mut game = fight(&["@G22"], &["@Z30"]);
    game.run(&[], &[], scenario::set_out);
    game.play("interact a.1 take-cache", &[]);
    assert_eq!(game.of("a.1").record.feats, [Feat::Hoarder]);
}

#[test]
fn ganker_is_for_a_leader_who_is_not_the_first() {
    let mut game = fight(&["@C2"], &["alpha @C12", "alpha @E12", "@G12"]);
    game.slay("b.2", "a.1");
    assert!(game.has_earned("a.1", Feat::Ganker) && !game.has_earned("a.1", Feat::Assassin));
}

#[test]
fn madman_fells_an_enemy_as_it_falls() {
    let mut game = fight(&["@C2", "@Z2"], &["@C12", "@Z30"]);
    game.slay("a.1", "b.1").slay("b.1", "a.1");
    assert!(game.has_earned("a.1", Feat::Madman) && !game.has_earned("b.1", Feat::Madman));
}

#[test]
fn comeback_kid_is_the_last_of_its_group() {
    let mut game = fight(&["@C2", "@Z2"], &["@C12", "@E12", "@Z30"]);
    assert!(!game.slay("b.1", "a.1").has_earned("a.1", Feat::ComebackKid));
    game.slay("a.2", "b.3").slay("b.2", "a.1");
    assert!(game.has_earned("a.1", Feat::ComebackKid));
}

#[test]
fn bargain_hunter_catches_three_enemies() {
    let earns = |third| {
        let blue = ["@C12", "@D12", third];
        let mut game = with_tags(fight(&["@C2"], &blue), &[Tag::Blast(4)]);
        let legs = if third == "@B12" { 3 } else { 2 };
        game.play("shoot a.1 b.1", &[7, 1, 1, 1][..=legs]);
        game.has_earned("a.1", Feat::BargainHunter)
    };
    assert_eq!(["@Z30", "@B12"].map(earns), [false, true]);
}

#[test]
fn free_runner_clears_six_inches() {
    let earns = |far_roof, landing| {
        let roofs = [("A1:Z3", Terrain::Roof, 3), (far_roof, Terrain::Roof, 3)];
        let mut game = fight_on(table_with(&roofs), &["@C3"], &["@AM40"]);
        game.alter("a.1", |it| it.moves = 2);
        game.run(&[12], &[], |cx| {
            movement::jump(cx, model("a.1"), cell(landing))
        });
        game.has_earned("a.1", Feat::FreeRunner)
    };
    assert!(!earns("A9:Z12", "C9") && earns("A10:Z12", "C10"));
}

#[test]
fn risk_assessor_pushes_an_enemy_to_its_death() {
    let brink = table_with(&[("C14", Terrain::Chasm, 0)]);
    let game = fight_on(brink, &["@C2"], &["@C12", "@Z30"]);
    let mut game = with_tags(game, &[Tag::Push(3)]);
    game.play("shoot a.1 b.1", &[7, 1]).play("yes", &[]);
    assert!(game.has_earned("a.1", Feat::RiskAssessor));
}

#[test]
fn kombatant_injures_twice_and_leatherface_counts_limbs() {
    let mut game = with_tags(brawl("", ""), &[]);
    game.scar("b.1", Part::Legs, 2)
        .play("fight a.1 b.1", &[7, 1, 1, 12]);
    assert_eq!(game.of("a.1").record.feats, []);
    game.scar("b.1", Part::Legs, 5)
        .play("fight a.1 b.1", &[7, 1, 1, 12]);
    assert_eq!(
        game.of("a.1").record.feats,
        [Feat::Kombatant, Feat::Leatherface]
    );
}

#[test]
fn offlaner_ends_a_sortie_with_three_injuries() {
    let mut game = firefight("", "");
    for id in ["a.1", "b.1"] {
        game.scar(id, Part::Arms, 4).scar(id, Part::Legs, 3);
    }
    game.scar("a.1", Part::Torso, 4);
    let report = campaign::report::of(&game, &game.journal());
    let earns = |index: usize| Feat::Offlaner.is_achieved_by(&report.showings[index].feats);
    assert!(earns(0) && !earns(1));
}

#[test]
fn vampyr_fells_through_hard_cover() {
    let earns = |wall| {
        let table = table_with(&[(wall, Terrain::LowWall, 0)]);
        let mut game = with_tags(fight_on(table, &["@C2"], &["@C12", "@Z30"]), &[]);
        game.rearm("a.1", |mode| mode.damage = Amount::flat(12));
        game.play("shoot a.1 b.1", &[12, 12, 1, 12]);
        assert!(!game.model("b.1").is_alive());
        game.has_earned("a.1", Feat::Vampyr)
    };
    assert_eq!(["A10:E10", "A11:E11"].map(earns), [false, true]);
}
