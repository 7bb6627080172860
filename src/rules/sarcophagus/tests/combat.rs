use super::*;

#[test]
fn hit_roll_d12_with_naturals() {
    let needs = |shift| {
        firefight("", "")
            .alter("a.1", |it| {
                it.undergo(Effect::Overwhelmed(shift), Until::TurnEnds)
            })
            .need()
    };
    assert_eq!([needs(0), needs(20), needs(-20)], [6, 12, 2]);
}

#[test]
fn shooting_modifiers() {
    let paced = |pace| tagged(&[]).alter("a.1", |it| it.pace = pace).need();
    assert_eq!(
        [paced(Pace::Still), paced(Pace::Moved), paced(Pace::Ran)],
        [7, 8, 9]
    );
    assert_eq!(tagged(&[]).scar("a.1", Part::Arms, 4).need(), 9);
    assert_eq!(tagged(&[]).afflict("b.1", Status::Downed).need(), 5);
    assert_eq!(
        firefight("rampart-sentinel +sort-rotary-cannon", "")
            .alter("a.1", |it| it.pace = Pace::Moved)
            .need(),
        9
    );
}

#[test]
fn melee_modifiers() {
    let paced = |id, pace| brawl("", "").alter(id, |it| it.pace = pace).need();
    assert_eq!(
        [
            paced("a.1", Pace::Moved),
            paced("a.1", Pace::Ran),
            paced("b.1", Pace::Ran)
        ],
        [6, 5, 9]
    );
    assert_eq!(
        [
            brawl("", "").scar("a.1", Part::Head, 3).need(),
            brawl("", "").scar("a.1", Part::Arms, 4).need()
        ],
        [8, 9]
    );
    assert_eq!(
        fight_on(
            table_with(&[("C3", Terrain::Rubble, 0)]),
            &["@C2"],
            &["@C3"]
        )
        .need(),
        8
    );
}

#[test]
fn hit_location_and_shift() {
    let parts: Vec<_> = [3, 4, 6, 7, 10, 11].map(Part::at).into();
    assert_eq!(
        parts,
        [
            Part::Legs,
            Part::Arms,
            Part::Arms,
            Part::Torso,
            Part::Torso,
            Part::Head
        ]
    );
    let table = with_group(
        with_group(open_table().set("shifting", "ask"), 1, &["@C2"]),
        2,
        &["@C12"],
    );
    let mut game = begin(table.build());
    game.play("shoot a.1 b.1", &[8, 8]);
    assert!(!game.accepts("choose head") && !game.accepts("choose legs"));
    assert_eq!(game.play("choose arms", &[2]).damage("b.1", Part::Arms), 2);
}

#[test]
fn hit_location_and_shift_goes_for_a_bare_part_by_default() {
    let mut game = begin(with_group(with_group(open_table(), 1, &["@C2"]), 2, &["@C12"]).build());
    assert_eq!(
        game.play("shoot a.1 b.1", &[7, 7, 2])
            .damage("b.1", Part::Arms),
        2
    );
}

#[test]
fn engagement_by_contact_or_reach() {
    let mut game = fight(&["pillar-chief @C2"], &["@C5", "@C12"]);
    assert!(game.accepts("shoot a.1 b.2"));
    game.play("fight a.1 b.1", &[1]);
    assert!(
        game.is_engaged(model("b.1"))
            && !game.accepts("shoot a.1 b.2")
            && !game.accepts("fight a.1 b.2")
    );
}

#[test]
fn cqc_gun_uses_better_stat() {
    let close = |red| fight(&[red], &["@C3"]).need();
    assert_eq!([close("aberrant @C2"), close("runt @C2")], [6, 7]);
}

#[test]
fn shooting_into_melee_strays() {
    let mut game = fight(&["@C2", "@D12"], &["@C12"]);
    assert_eq!(
        game.play("shoot a.1 b.1", &[5, 6, 1, 2])
            .damage("a.2", Part::Legs),
        2
    );
}

#[test]
fn flanking_needs_two_apart() {
    assert_eq!(fight(&["@C2", "@D2"], &["@C3"]).need(), 7);
    let mut game = fight(&["@C2", "@C4"], &["@C3"]);
    assert_eq!(
        (game.need(), need_of(&game.attack_with("b.1", "a.1", false))),
        (5, 9)
    );
    assert!(game.play("end", &[]).play("disengage b.1", &[]).needs(8));
}

#[test]
fn twinned_pair_attacks_for_one_ap() {
    let mut game = brawl("+survival-knife", "");
    assert!(game.play("fight a.1 b.1 survival-knife-pair", &[]).needs(9));
    let fighter = game.dictate(&[1, 1]).of("a.1");
    assert_eq!(
        (fighter.ap, fighter.weapons[0].uses, fighter.weapons[1].uses),
        (2, 1, 1)
    );
}

#[test]
fn two_melee_weapons_guard() {
    let attack = brawl("", "+survival-knife").attack();
    assert_eq!(
        (save_of(&attack), attack.defense.soak(&attack.blow, 0)),
        (7, 3)
    );
    assert_eq!(save_of(&brawl("", "+watch-sidearm").attack()), 8);
}

#[test]
fn unarmed_attack() {
    let fists = |red| {
        let fighter = firefight(red, "").of("a.1").clone();
        fighter.mode(fighter.fists().unwrap()).to_string()
    };
    assert_eq!(
        ["", "feral", "tinstar"].map(fists),
        [
            "1\" x1 RoF 2 d2",
            "1\" x1 RoF 2 d2+1 AN -1",
            "1\" x1 RoF 2 d2+2 AN -2"
        ]
    );
    assert_eq!(
        fight(&["@C2"], &["@C3"])
            .scar("a.1", Part::Arms, 6)
            .attack()
            .mode
            .rof,
        1
    );
}
