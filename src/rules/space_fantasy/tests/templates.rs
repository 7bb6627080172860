//! Templates and indirect fire.

use super::*;
use crate::engine::Event;

fn area(game: &Game, command: &str) -> usize {
    game.draft(command).preview().unwrap().area.len()
}

#[test]
fn suppression_x_multiplies_wounds() {
    let table = table()
        .red("censer-mortar", "J5")
        .blue("4 fusilier", "J23, M23, P23, S23");
    let mut game = table.at(Shooting);
    game.play("shoot a b", &kills(1, 2));
    assert!(game.state[unit("b")].suppressed);
    assert_eq!(game.strength(unit("b")), 3);
}

#[test]
fn template_centred_on_target_model() {
    assert_eq!(
        area(
            &duel("howitzer", "thrall", Shooting).at(Shooting),
            "shoot a b"
        ),
        113
    );
    assert_eq!(
        area(
            &duel("censer-mortar", "thrall", Shooting).at(Shooting),
            "shoot a b"
        ),
        29
    );

    let mut game = table()
        .red("2 grenadier", "J5, K5")
        .blue("3 thrall", "J12, M12, J20")
        .at(Firefight);
    assert_eq!(area(&game, "aim a.1 grenades b b.1"), 9);
    assert!(
        !game.accepts("aim a.1 grenades b b.3"),
        "it is out of range"
    );
    game.play("aim a.1 grenades b b.1", &[])
        .play("aim a.2 grenades b b.2", &[]);
    let covered = |strike: &Strike| strike.exposed[0].model.to_string();
    assert_eq!(
        strikes(&game, "a", "b")
            .iter()
            .map(covered)
            .collect::<Vec<_>>(),
        ["b.1", "b.2"]
    );
}

#[test]
fn battery_lays_templates_in_line() {
    let table = table()
        .red("3 censer-mortar", "T5, W5, Q5")
        .blue("thrall", "T30");
    let mut game = table.at(Shooting);
    assert!(
        !game.accepts("line a b.1 7"),
        "the templates would not touch"
    );
    game.play("line a b.1 6", &[]).play("shoot a b", &[]);
    let middle = |event: &Event| match event {
        Event::Template(cells) => Some(cells[cells.len() / 2].to_string()),
        _ => None,
    };
    assert_eq!(
        game.events().iter().filter_map(middle).collect::<Vec<_>>(),
        ["Z30", "T30", "N30"]
    );
}

#[test]
fn template_dice_equal_models_covered() {
    let table = table()
        .red("2 censer-mortar", "J5, M5")
        .blue("3 thrall", "J23, K23, T23");
    let mut game = table.blue("fusilier", "J25").at(Shooting);
    game.play("shoot a b", &[1; 6]);
    let thrown = game
        .rolls()
        .into_iter()
        .map(|it| (it.faces.len(), it.need.unwrap().to_string()));
    let (thralls, fusilier): (Vec<_>, Vec<_>) = thrown.partition(|(_, need)| need == "3+");
    assert_eq!(thralls, [(4, "3+".to_owned())]);
    assert_eq!(fusilier.iter().map(|(dice, _)| dice).sum::<usize>(), 2);
}

#[test]
fn template_hits_stay_under_template() {
    let table = table()
        .red("2 censer-mortar", "J5, M5")
        .blue("4 thrall", "J23, K23, T23, Z23");
    let mut game = table.at(Shooting);
    game.play("shoot a b", &kills(4, 0));
    assert_eq!(fallen(&game), "b.1 b.2");
}

#[test]
fn friendly_fire_tests_leadership() {
    for (die, is_suppressed) in [(3, true), (4, false)] {
        let table = table()
            .red("censer-mortar", "J5")
            .red("thrall", "L24")
            .blue("thrall", "J23");
        let mut game = table.at(Shooting);
        assert_refused(&game, "shoot a c", "would cover friends");
        game.play("aim a.1 censer-bomb c c.1", &[])
            .play("shoot a c", &[die, 1, 1]);
        assert_eq!(game.state[unit("a")].suppressed, is_suppressed);
        assert_eq!(
            game.rolls()[1].need.unwrap().to_string(),
            "3+",
            "this volley is unhindered"
        );
    }
}

#[test]
fn friendly_fire_in_a_firefight_is_tested_before_any_loss() {
    let table = table().red("fusilier", "J5");
    let table = table
        .blue("thrall +flame-projector", "J12")
        .blue("dust-skiff", "K4 n");
    let mut game = table.at(Firefight);
    game.play("fire", &[]);
    game.play("aim b.1 flame-projector a a.1", &[])
        .play("fire", &[4]);
    assert!(game.state[unit("b")].suppressed);
    assert_eq!(game.rolls().len(), 1, "no shot has been fired yet");
}

#[test]
fn spotter_lends_line_of_sight() {
    let table = table()
        .red("censer-mortar, augur", "")
        .red("censer-mortar", "")
        .blue("thrall", "");
    let table = table.placing(&["a.1 J5", "b.1 J14", "c.1 P5", "d.1 J40"]);
    let game = table.with(Terrain::Wall, "A10", "Z10").at(Shooting);
    assert_eq!(game.model("b.1").card.name, "Augur");
    assert!(game.accepts("shoot a d"));
    assert!(
        !game.accepts("shoot c d"),
        "it is another battery's spotter"
    );
}

#[test]
fn weapons_limited_by_phase() {
    assert_eq!(plain("howitzer", "thrall", Firefight), "no attack");
    let game = duel("sergeant", "thrall", Shooting).at(Shooting);
    assert_refused(&game, "aim a.1 grenades b", "only in a Firefight");
}
