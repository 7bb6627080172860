use super::*;

/// Who may be given the next hit.
fn open_to_hits(game: &Game, models: &[&str]) -> Vec<bool> {
    models
        .iter()
        .map(|id| game.accepts(&format!("hit {id}")))
        .collect()
}

fn at_range(shooter: &str, inches: i32) -> Game {
    game(&[
        red(shooter, "J5"),
        blue("marine", &format!("J{}", inches + 6)),
    ])
}

/// Red's `a` has a clear shot at `c`, which is fighting Red's `b`.
fn brawl(shooters: &str, places: &str) -> Game {
    game(&[
        red(shooters, places),
        red("marine", "K16"),
        blue("marine", "J16"),
    ])
}

#[test]
fn priority_target_is_nearest_visible_free_enemy() {
    let (shooter, near, far) = (
        red("marine", "J5"),
        blue("marine", "F12"),
        blue("marine", "N20"),
    );
    assert!(
        game(&[shooter, near, far])
            .refusal("shoot a c")
            .contains("b is nearer")
    );
    assert!(among(&[(Terrain::Wall, "E11", "H11")], &[shooter, near, far]).accepts("shoot a c"));
    assert!(game(&[shooter, red("marine", "E13"), near, far]).accepts("shoot a d"));
}

#[test]
fn shooter_needs_own_sight_and_range() {
    let squad = red("2 marine, enforcer", "J5, M5, G5");
    let walled = among(
        &[(Terrain::Wall, "L6", "N6")],
        &[squad, blue("marine", "J22")],
    );
    assert_eq!(
        preview(&walled, "shoot a b").shots,
        [(model("a.1"), model("b.1"))]
    );

    let mut game = game(&[red("enforcer", "J5"), blue("2 marine", "J18, J19")]);
    game.play("shoot a b", &[9, 9, 9]);
    assert!(!is_alive(&game, "b.1") && is_alive(&game, "b.2"));
}

#[test]
fn shooters_turn_to_face_target() {
    for (shooter, facing) in [("marine", Facing::South), ("hunter-killer", Facing::East)] {
        let mut game = game(&[red(shooter, "J5 e"), blue("marine", "L16")]);
        game.play("shoot a b", &[]);
        assert_eq!(game.model("a.1").base.facing, facing);
    }
}

#[test]
fn range_bands_end_at_12_24_36_48() {
    for (inches, need) in [
        (12, 4),
        (13, 5),
        (24, 5),
        (25, 6),
        (36, 6),
        (37, 7),
        (48, 7),
    ] {
        assert_roll(
            at_range("marine-sniper", inches).play("shoot a b", &[]),
            "to hit",
            need,
            1,
        );
    }
    assert!(!at_range("marine-sniper", 49).accepts("shoot a b"));
    assert!(
        at_range("marine", 25)
            .refusal("shoot a b")
            .contains("> 24\" range")
    );
}

#[test]
fn shot_hits_on_ten_minus_sh() {
    for (shooter, need) in [
        ("marine", 6),
        ("assault-marine", 5),
        ("tactical-androsynth", 5),
    ] {
        assert_roll(
            firefight(shooter, "marine").play("shoot a b", &[]),
            "to hit",
            need,
            1,
        );
    }
}

#[test]
fn moving_costs_one_to_hit() {
    let mut game = firefight("marine", "marine");
    assert_roll(
        game.play("move a J6", &[]).play("shoot a b", &[]),
        "to hit",
        7,
        1,
    );
}

#[test]
fn target_size_modifies_shots() {
    for (target, need) in [("larvan", 6), ("scout", 5), ("korvus", 4), ("tiger-apc", 3)] {
        assert_roll(
            firefight("marine", target).play("shoot a b", &[]),
            "to hit",
            need,
            1,
        );
    }
    assert_roll(
        melee("marine", "tiger-apc").play("fight a", &[]),
        "to hit",
        7,
        1,
    );
}

#[test]
fn burst_rolls_several_hit_dice() {
    assert_roll(
        firefight("marine-chain-gunner", "marine").play("shoot a b", &[]),
        "to hit",
        5,
        2,
    );
}

#[test]
fn damage_multiplier_rolls_several_dice() {
    let mut game = firefight("marine-rocket-launcher", "larvan");
    assert_roll(
        game.play("shoot a b using a.1 rocket-launcher", &[9]),
        "to damage",
        5,
        3,
    );
}

#[test]
fn damage_compares_dam_with_toughness() {
    for (shooter, target, need) in [
        ("marine", "marine", 5),
        ("marine", "tiger-apc", 9),
        ("assault-arakton", "hydra", 10),
    ] {
        assert_roll(
            firefight(shooter, target).play("shoot a b", &[9]),
            "to damage",
            need,
            1,
        );
    }
}

#[test]
fn target_owner_spreads_hits_evenly() {
    let mut game = game(&[
        red("marine-chain-gunner", "J5"),
        blue("3 marine", "I16, J16, K16"),
    ]);
    assert_eq!(game.play("shoot a b", &[9, 9]).asked(), 2);
    game.play("hit b.2", &[]);
    assert_eq!(
        open_to_hits(&game, &["b.1", "b.2", "b.3"]),
        [true, false, true]
    );
    game.play("hit b.3", &[9, 9]);
    assert_eq!(
        ["b.1", "b.2", "b.3"].map(|id| is_alive(&game, id)),
        [true, false, false]
    );
}

#[test]
fn the_default_allotment_spares_the_dear_and_keeps_the_chain() {
    let squad = blue("marine-sergeant, 2 marine", "G16, J16, M16");
    let mut game = game(&[red("marine", "J5"), squad]);
    game.play("shoot a b", &[9]).play("allot", &[9]);
    assert!(!is_alive(&game, "b.3"));
}

#[test]
fn hits_go_to_nearer_band_first() {
    let mut game = game(&[red("marine", "J5"), blue("3 marine", "J18, K17, J19")]);
    game.play("shoot a b", &[9]);
    assert_eq!(
        open_to_hits(&game, &["b.1", "b.2", "b.3"]),
        [true, true, false]
    );
}

#[test]
fn hits_go_to_exposed_models_first() {
    let units = [red("marine", "J5"), blue("3 marine", "I16, J16, K16")];
    let mut game = among(&[(Terrain::Crater, "J16", "J16")], &units);
    game.play("shoot a b", &[9]);
    assert_eq!(
        open_to_hits(&game, &["b.1", "b.2", "b.3"]),
        [true, false, true]
    );
}

#[test]
fn individual_dies_at_its_last_wound() {
    let mut game = game(&[
        red("marine", "J5"),
        red("marine", "L5"),
        blue("aurelian", "J16"),
    ]);
    assert_eq!(game.play("shoot a c", &[9, 9]).model("c.1").wounds, 1);
    game.play("skip c", &[]).play("shoot b c", &[9, 9]);
    assert!(!is_alive(&game, "c.1"));
}

#[test]
fn multi_wound_squad_loses_whole_models() {
    let mut game = game(&[
        red("marine-rocket-launcher", "J5"),
        blue("4 larvan", "G20, I20, K20, M20"),
    ]);
    game.play("shoot a b", &[9]).play("hit b.1", &[9, 9, 9]);
    let mut wounds = ["b.1", "b.2", "b.3", "b.4"].map(|id| game.model(id).wounds);
    wounds.sort_unstable();
    assert_eq!(wounds, [0, 1, 2, 2]);
}

#[test]
fn cover_saves_on_eight() {
    let units = [red("marine", "J5"), blue("marine", "J16")];
    for scenery in [
        (Terrain::LowWall, "H15", "L15"),
        (Terrain::Rubble, "J16", "J16"),
    ] {
        assert_roll(
            among(&[scenery], &units).play("shoot a b", &[9, 9]),
            "cover",
            8,
            1,
        );
        assert!(is_alive(
            among(&[scenery], &units).play("shoot a b", &[9, 9, 8]),
            "b.1"
        ));
    }
    let bunker = scene(field(&[(Terrain::Sandbags, "H15", "L15")]), &units).set("cover", "6");
    assert_roll(begin(bunker).play("shoot a b", &[9, 9]), "cover", 6, 1);
}

#[test]
fn woods_are_seen_into_six_inches() {
    let is_seen = |last_row_of_woods, target, depth| {
        let map = field(&[(Terrain::Woods, "A10", last_row_of_woods)]);
        begin(scene(map, &[red("marine", "J5"), blue("marine", target)]).set("woods", depth))
            .accepts("shoot a b")
    };
    assert!(is_seen("Z25", "J15", "6") && !is_seen("Z25", "J17", "6"));
    assert!(is_seen("Z25", "J17", "8") && !is_seen("Z10", "J12", "6"));
}

#[test]
fn shooting_into_combat_needs_cd_check() {
    let mut game = brawl("marine", "J5");
    assert_roll(game.play("shoot a c", &[]), "to shoot into combat", 5, 1);
    assert!(asks(&game, "activate") && game.asked() == 2);
}

#[test]
fn shots_into_combat_hit_both_sides() {
    let mut game = brawl("marine-chain-gunner", "J5");
    game.play("shoot a c", &[9, 9, 9]).play("allot", &[9, 1]);
    assert!(!is_alive(&game, "b.1") && is_alive(&game, "c.1"));

    let mut game = brawl("marine-chain-gunner", "J5");
    game.play("shoot a c", &[9, 9, 9]).play("hit c.1", &[9]);
    assert!(
        is_alive(&game, "b.1") && !game.wants_die(),
        "the second hit is the owner's too"
    );
}

#[test]
fn incendiary_rolls_again_after_each_wound() {
    let mut game = game(&[red("legionary-flame-thrower", "J5"), blue("larvan", "J10")]);
    game.play("shoot a b using a.1 flame-thrower", &[9, 9]);
    assert_roll(&mut game, "to burn on", 7, 1);
    assert!(!is_alive(&game, "b.1"));
}

#[test]
fn shield_lowers_frontal_damage_rolls() {
    assert_roll(
        firefight("marine", "legionary").play("shoot a b", &[9]),
        "to damage",
        6,
        1,
    );
    assert_roll(
        melee("marine", "brood").play("fight a", &[9]),
        "to damage",
        7,
        1,
    );
}

#[test]
fn negatron_shield_gives_heavy_armour_three() {
    assert_roll(
        firefight("marine", "shock-marine").play("shoot a b", &[9, 9]),
        "heavy armour",
        7,
        1,
    );
    let mut behind = game(&[red("marine", "J5"), blue("shock-marine", "J16 s")]);
    assert!(!is_alive(behind.play("shoot a b", &[9, 9]), "b.1"));
}
