use super::*;

fn facing_a_marine(vehicle: &str) -> Game {
    game(&[red(vehicle, "J10"), blue("marine", "J22")])
}

fn damaged(vehicle: &str, rolls: &[&[i32]]) -> Game {
    let mut game = facing_a_marine(vehicle);
    for dice in rolls {
        damage(&mut game, dice, &[]);
    }
    game
}

#[test]
fn vehicles_add_two_to_morale_and_rally() {
    let mut game = game(&[red("korvus", "J10"), BYSTANDER]);
    assert_roll(panic(&mut game, "a"), "rally", 3, 1);
    let mut game = super::game(&[
        red("korvus", "J10"),
        blue("marine", "J15"),
        blue("marine", "N25"),
    ]);
    assert_roll(game.play("shoot a c", &[]), "tactical awareness", 5, 1);
    assert_roll(
        melee("marine", "hunter-killer").play("fight a", &[9, 9, 1]),
        "morale",
        3,
        1,
    );
}

#[test]
fn vehicle_is_shaken_instead_of_panicked() {
    let mut game = facing_a_marine("korvus");
    assert!(is_marked(
        panic(&mut game, "a").dictate(&[1]),
        "a",
        "shaken"
    ));
    assert_roll(game.play("shoot a b", &[]), "to hit", 7, 3);
    assert_roll(
        panic(&mut melee("korvus", "marine"), "a").play("fight a", &[]),
        "to hit",
        8,
        1,
    );
}

#[test]
fn shaken_ends_after_a_turn_without_wounds() {
    for is_wounded in [false, true] {
        let mut game = game(&[red("marine", "J5"), blue("korvus", "J40")]);
        set(&mut game, "b", |it| {
            (it.panicked, it.turn.wounded) = (true, is_wounded)
        });
        spend(&mut game, "b").play("skip a", &[]);
        assert_eq!(is_marked(&game, "b", "shaken"), is_wounded);
    }
}

#[test]
fn vehicle_may_drive_out_of_combat() {
    let mut game = game(&[red("korvus", "J10"), blue("marine", "J12")]);
    assert_roll(game.play("drive-out a", &[]), "to hit", 7, 1);
    game.play("move a J7", &[]).play("shoot a b", &[1, 1, 1]);
    assert!(game.accepts("charge a b"));
}

#[test]
fn vehicle_turn_uses_a_whole_leg() {
    // The farthest east that a normal move goes, after one turn on the spot.
    for (vehicle, farthest, beyond) in [
        ("hydra", "M10", "N10"),
        ("hunter-killer", "R10", "S10"),
        ("korvus", "O10", "P10"),
        ("tiger-apc", "L10", "M10"),
    ] {
        let game = facing_a_marine(vehicle);
        assert!(!is_rush(&game, &format!("move a {farthest}")), "{vehicle}");
        assert!(is_rush(&game, &format!("move a {beyond}")), "{vehicle}");
    }
    let behind = game(&[red("tiger-apc", "J10"), blue("marine", "J3")]);
    assert!(!behind.accepts("charge a b"));
}

#[test]
fn a_moving_vehicle_shows_its_facing_its_arc_and_its_turns() {
    let shown = preview(&facing_a_marine("korvus"), "move a J12 face e");
    assert_eq!(shown.lines[0], "faces east; turns remaining: 1");
    assert!(shown.area.contains(&cell("O12")) && !shown.area.contains(&cell("J16")));
}

#[test]
fn vehicle_reverses_at_half_speed() {
    let game = facing_a_marine("korvus");
    assert!(!is_rush(&game, "move a J6") && is_rush(&game, "move a J5"));
    assert_eq!(
        preview(&game, "move a J6").routes[0].end.facing,
        Facing::South
    );
}

#[test]
fn vehicle_fires_only_into_weapon_arc() {
    let mut game = game(&[
        red("korvus", "J10"),
        blue("marine", "P10"),
        blue("marine", "J30"),
    ]);
    assert!(game.refusal("shoot a b").contains("arc"));
    assert!(asks(game.play("shoot a c", &[]), "to hit"));
}

#[test]
fn vehicle_fights_into_its_front_facing() {
    for (enemy, first_to_roll) in [("J12", "a.1"), ("J8", "b.1")] {
        let mut game = game(&[red("korvus", "J10"), blue("marine", enemy)]);
        assert_eq!(
            game.play("fight a", &[1]).rolls()[0].by,
            model(first_to_roll).into()
        );
    }
}

#[test]
fn heavy_armour_saves_on_ten() {
    assert_roll(
        firefight("marine", "korvus").play("shoot a b", &[9, 9]),
        "heavy armour",
        5,
        1,
    );
    assert_roll(
        melee("brood", "korvus").play("fight a", &[9, 9]),
        "heavy armour",
        7,
        1,
    );
}

#[test]
fn damage_table_rolled_once_per_attacking_unit() {
    let mut game = firefight("marine-chain-gunner", "tiger-apc");
    game.play("shoot a b", &[9, 9, 9, 1, 9, 1]);
    assert!(asks(&game, "damage table"));
    assert!(asks(game.dictate(&[5]), "activate") && game.marks("b").is_empty());
}

#[test]
fn korvus_and_tiger_stomp() {
    assert_roll(
        melee("korvus", "marine").play("fight a", &[6]),
        "to damage",
        4,
        4,
    );
    assert_roll(
        melee("tiger-apc", "marine").play("fight a", &[6]),
        "to damage",
        4,
        6,
    );
}

#[test]
fn vehicle_rear_is_easier_to_hit() {
    let needs = [
        ("korvus", "e", 4),
        ("korvus", "s", 3),
        ("hunter-killer", "s", 4),
        ("tiger-apc", "e", 3),
        ("tiger-apc", "s", 2),
    ];
    for (vehicle, facing, need) in needs {
        let shooter = if vehicle == "tiger-apc" {
            "assault-arakton"
        } else {
            "marine"
        };
        let mut game = game(&[red(shooter, "J5"), blue(vehicle, &format!("J16 {facing}"))]);
        assert_roll(game.play("shoot a b", &[]), "to hit", need, 1);
    }
}

#[test]
fn leg_damage_spoils_turns() {
    let mut game = damaged("korvus", &[&[6]]);
    game.play("move a O10", &[5]);
    assert_eq!(game.model("a.1").base.facing, Facing::South);
    assert!(
        !game.accepts("move J16"),
        "the failed turn has cost three inches"
    );
    assert_eq!(place(game.play("move L10", &[6]), "a.1"), "L10");
    assert!(
        damaged("tiger-apc", &[&[6], &[6]])
            .refusal("move a J11")
            .contains("immobilised")
    );
}

#[test]
fn drive_damage_stalls_then_explodes() {
    assert!(
        damaged("korvus", &[&[7]])
            .dictate(&[5])
            .refusal("move a J11")
            .contains("stalled")
    );
    assert!(
        damaged("korvus", &[&[7]])
            .dictate(&[6])
            .accepts("move a J11")
    );
    for (vehicle, die, survives) in [
        ("korvus", 5, true),
        ("korvus", 6, false),
        ("tiger-apc", 4, false),
    ] {
        let mut game = game(&[
            red(vehicle, "J10"),
            red("marine", "M11"),
            red("marine", "A1"),
            BYSTANDER,
        ]);
        game.arrange(|cx| {
            let beside = cx.board[model("a.1")].base.bounds().last.offset(1, -1);
            cx.emit(Event::Placed(model("b.1"), beside, Facing::South));
        });
        damage(damage(&mut game, &[7], &[]), &[7, die], &[]);
        assert!(!is_alive(&game, "a.1"));
        assert_eq!(is_alive(&game, "b.1"), survives);
    }
}

#[test]
fn korvus_gun_jams_or_misaligns() {
    assert!(!asks(
        damaged("korvus", &[&[8]]).play("shoot a b", &[5]),
        "to hit"
    ));
    assert_roll(
        damaged("korvus", &[&[8]]).play("shoot a b", &[6]),
        "to hit",
        5,
        3,
    );
    assert_roll(
        damaged("korvus", &[&[9]]).play("shoot a b", &[]),
        "to hit",
        6,
        2,
    );
    assert!(damaged("korvus", &[&[8], &[9]]).accepts("shoot a b"));
    for die in [8, 9] {
        assert!(
            damaged("korvus", &[&[die], &[die]])
                .refusal("shoot a b")
                .contains("ruined")
        );
    }
}

#[test]
fn korvus_pilot_killed_destroys_it() {
    assert!(!is_alive(&damaged("korvus", &[&[10]]), "a.1"));
}

#[test]
fn tiger_gun_damage_rolls_again() {
    assert!(asks(
        damaged("tiger-apc", &[&[8, 5]]).play("shoot a b", &[]),
        "damaged gun"
    ));
    assert_roll(
        damaged("tiger-apc", &[&[8, 6]]).play("shoot a b", &[]),
        "to hit",
        7,
        3,
    );
    assert!(
        damaged("tiger-apc", &[&[8, 6], &[8]])
            .refusal("shoot a b")
            .contains("ruined")
    );
}

#[test]
fn hydra_attacks_depend_on_arc() {
    for (enemy, attacks) in [("J12", 4), ("L10", 2), ("J8", 1)] {
        let mut game = game(&[red("hydra", "J10"), blue("assault-androsynth", enemy)]);
        game.play("fight a", &[]);
        while game.rolls().is_empty() {
            game.dictate(&[1]);
        }
        assert_eq!(game.rolls()[0].faces.len(), attacks);
    }
}

#[test]
fn hydra_damage_table() {
    assert!(
        damaged("hydra", &[&[6]])
            .dictate(&[5])
            .refusal("move a J11")
            .contains("stalled")
    );
    assert!(!is_alive(&damaged("hydra", &[&[6], &[6]]), "a.1"));
    assert!(asks(
        damaged("hydra", &[&[7]]).play("move a M10", &[]),
        "steering"
    ));
    assert!(!damaged("hydra", &[&[7], &[7]]).accepts("move a J11"));
    assert_eq!(damaged("hydra", &[&[10]]).model("a.1").wounds, 4);

    let mut game = melee("hydra", "marine");
    damage(damage(&mut game, &[8], &[]), &[9], &[]).play("fight a", &[1, 1]);
    assert_eq!(game.rolls()[0].faces.len(), 2);
}
