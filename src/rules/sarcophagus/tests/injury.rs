use super::*;
use crate::rules::sarcophagus::injury;

fn victim() -> Game {
    fight(&["@C2"], &["@C12", "@Z30"])
}

#[test]
fn part_thresholds_accumulate() {
    let mut game = victim();
    assert_eq!(
        game.hurt("b.1", Part::Arms, 3, &[])
            .of("b.1")
            .harm(Part::Arms),
        Harm::Sound
    );
    assert_eq!(
        game.hurt("b.1", Part::Arms, 1, &[7])
            .of("b.1")
            .harm(Part::Arms),
        Harm::Injured
    );
    assert_eq!(
        game.hurt("b.1", Part::Legs, 6, &[7, 7])
            .of("b.1")
            .harm(Part::Legs),
        Harm::Destroyed
    );
}

#[test]
fn injury_effects_by_part() {
    let mut game = victim();
    game.hurt("b.1", Part::Head, 3, &[7])
        .hurt("b.1", Part::Torso, 4, &[7])
        .hurt("b.1", Part::Legs, 3, &[7])
        .hurt("b.1", Part::Legs, 1, &[]);
    assert!(game.of("b.1").is(Status::Concussed));
    assert_eq!(
        (game.of("b.1").full_ap(), game.speed(model("b.1"))),
        (2, inches(4))
    );
}

#[test]
fn injury_tests_grit() {
    let after = |face| {
        let fighter = victim()
            .hurt("b.1", Part::Legs, 3, &[face])
            .of("b.1")
            .clone();
        (fighter.vit(), fighter.grit())
    };
    assert_eq!([after(6), after(7)], [(2, 8), (3, 7)]);
}

#[test]
fn destroyed_part_consequences() {
    let mut game = victim();
    let fighter = game.hurt("b.1", Part::Torso, 6, &[7, 6]).of("b.1");
    assert_eq!(
        (
            fighter.vit(),
            fighter.stacks(Status::Bleedout),
            fighter.is_upright(),
            fighter.grit()
        ),
        (2, 2, false, 8)
    );
    assert_eq!(
        victim()
            .hurt("b.1", Part::Arms, 6, &[7, 7])
            .of("b.1")
            .hands(),
        1
    );
    assert_eq!(
        victim()
            .hurt("b.1", Part::Legs, 6, &[7, 7])
            .speed(model("b.1")),
        inches(2)
    );
    assert!(
        !victim()
            .hurt("b.1", Part::Head, 6, &[7])
            .model("b.1")
            .is_alive()
    );
}

#[test]
fn damage_on_destroyed_part_moves_on() {
    let mut game = victim();
    assert_eq!(
        game.hurt("b.1", Part::Legs, 9, &[7, 7])
            .damage("b.1", Part::Torso),
        0
    );
    assert_eq!(
        game.hurt("b.1", Part::Legs, 2, &[])
            .damage("b.1", Part::Torso),
        2
    );
    assert_eq!(
        victim()
            .scar("b.1", Part::Torso, 6)
            .hurt("b.1", Part::Torso, 3, &[])
            .of("b.1")
            .vit(),
        2
    );
}

#[test]
fn bleedout_tests_each_activation() {
    let mut game = victim();
    (0..3).for_each(|_| _ = game.afflict("a.1", Status::Bleedout));
    assert_eq!(game.wake("a.1", &[6, 7, 6]).of("a.1").vit(), 1);
}

#[test]
fn zero_vit_shock_or_casualty() {
    let mut game = victim();
    game.alter("b.1", |it| it.body.vit_lost = 2)
        .afflict("b.1", Status::Bleedout)
        .wake("b.1", &[1, 2]);
    assert!(game.of("b.1").is(Status::Shock));
    let mut game = victim();
    assert!(
        !game
            .alter("b.1", |it| it.body.vit_lost = 2)
            .hurt("b.1", Part::Legs, 3, &[1])
            .model("b.1")
            .is_alive()
    );
}

#[test]
fn shock_countdown() {
    let mut game = victim();
    game.run(&[1], &[], |cx| injury::shock(cx, model("b.1")));
    game.run(&[], &[], injury::count_down_shock);
    assert!(game.model("b.1").is_alive());
    game.run(&[], &[], injury::count_down_shock);
    assert!(!game.model("b.1").is_alive());
    assert!(
        !victim()
            .afflict("b.1", Status::Shock)
            .hurt("b.1", Part::Legs, 3, &[])
            .model("b.1")
            .is_alive()
    );
    let mut game = fight(&["@C2", "@C3"], &["@C12"]);
    let patient = game
        .afflict("a.2", Status::Shock)
        .afflict("a.2", Status::Bleedout)
        .play("stabilize a.1 a.2", &[7])
        .of("a.2");
    assert_eq!(
        (patient.vit(), &patient.body.statuses[..]),
        (1, &[Status::Downed][..])
    );
}

#[test]
fn concussed_loses_d3_ap() {
    let mut game = victim();
    assert_eq!(
        game.afflict("a.1", Status::Concussed)
            .wake("a.1", &[2])
            .of("a.1")
            .ap,
        1
    );
    assert!(!game.of("a.1").is(Status::Concussed));
    assert!(
        !victim()
            .afflict("b.1", Status::Concussed)
            .wake("b.1", &[3])
            .of("b.1")
            .is_upright()
    );
}

#[test]
fn downed_must_stand() {
    let mut game = brawl("", "");
    game.afflict("a.1", Status::Downed);
    assert!(!game.accepts("fight a.1 b.1") && !game.is_engaged(model("b.1")));
    game.play("stand a.1", &[]);
    assert!(game.accepts("fight a.1 b.1") && game.of("a.1").moves == 1);
}

#[test]
fn casualty_versus_killed() {
    let exit = |torso| {
        victim()
            .scar("b.1", Part::Torso, torso)
            .hurt("b.1", Part::Head, 6, &[7])
            .of("b.1")
            .duty
            .exit
    };
    assert_eq!(
        [exit(5), exit(6)],
        [Some(Exit::Casualty), Some(Exit::Killed)]
    );
}
