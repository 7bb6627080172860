use super::*;

#[test]
fn armour_piercing_lowers_the_heavy_armour_die() {
    let mut game = duel("amazonia-decurion", Snap, POINTMAN, "B3");
    game.play("fight a.1 b.1 with broadsword", &[9, 1, 6, 6])
        .wants("armour save", 9);
}

#[test]
fn incendiary_rolls_damage_until_it_fails() {
    let mut game = duel("myrmillo", Lock, "ogre", "B8");
    game.play("shoot a.1 b.1", &[5, 9, 4]).wants("shock", 6);
    assert_eq!(game.model("b.1").wounds, 3);
}

#[test]
fn battle_shield_adds_toughness_to_the_front() {
    for (place, need) in [("B13 n", 6), ("B13 e", 6), ("B13 se", 5)] {
        duel(RETAINER, Snap, "secutor", place)
            .play("shoot a.1 b.1", &[7])
            .wants("damage", need);
    }
    assert_eq!(
        [&[][..], &["rear"]].map(|with| harm(RETAINER, "secutor", 0, with)),
        [200, 240]
    );
}

#[test]
fn castigator_is_a_dam_five_incendiary_teardrop() {
    duel("myrmillo", Lock, RETAINER, "B11")
        .play("shoot a.1 b.1", &[])
        .wants("damage", 5);
    assert!(!duel("myrmillo", Lock, RETAINER, "B12").accepts("shoot a.1 b.1"));
    duel("myrmillo", Snap, RETAINER, "B3")
        .play("fight a.1 b.1", &[9, 1])
        .wants("to hit", 8);
}

#[test]
fn castigator_explodes_on_a_one_per_hit() {
    let hit = |dice: &[i32]| {
        let red = table()
            .red(RETAINER, "B2", Snap)
            .blue("myrmillo", "B13", Done);
        let mut game = red
            .blue(ANDROSYNTH, "C13", Done)
            .blue(ANDROSYNTH, "E13", Done)
            .begin();
        game.play("shoot a.1 b.1", &[7, 1]).dictate(dice);
        game
    };
    hit(&[2]).wants("shock", 6);
    let mut game = hit(&[1]);
    game.wants("damage", 6).dictate(&[6, 1]).asks(2, "activate");
    assert_eq!(
        ["b.1", "c.1", "d.1"].map(|it| game.lives(it)),
        [false, false, true]
    );
    duel(RETAINER, Snap, "myrmillo", "B3")
        .play("fight a.1 b.1", &[9, 1, 7, 1])
        .wants("to hit", 8);
}

#[test]
fn naginata_adds_two_more_to_first_strike() {
    let first = |blue| {
        duel(NAGINATA, Snap, RETAINER, "B3")
            .play("fight a.1 b.1", &[1, blue])
            .asked()
    };
    assert_eq!([5, 6].map(first), [1, 2]);
}

#[test]
fn net_launcher_hampers_every_opponent() {
    // The retiarius has 5 from its lance and its skill, and the retainer -2.
    duel(RETAINER, Snap, "retiarius", "B3")
        .play("fight a.1 b.1", &[8, 1])
        .wants("to hit", 8);
    duel(RETAINER, Snap, "retiarius", "B3")
        .play("fight a.1 b.1", &[7, 1])
        .wants("to hit", 6);
}

#[test]
fn shuriken_allow_a_full_move_and_snap_shot() {
    let mut game = duel("dragonfly", Snap, RETAINER, "B13");
    game.play("move a.1 B6", &[])
        .play("shoot a.1 b.1", &[])
        .wants("to hit", 7);
}
