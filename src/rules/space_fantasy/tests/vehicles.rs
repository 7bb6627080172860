//! Vehicles.

use super::*;
use crate::rules::space_fantasy::state::Stun;

const ROCKET: &str = "fusilier +rocket-tube";
const LANCE: &str = "gun-team +lance-gun";

fn driving() -> Table {
    table().red("bulwark-tank", "J5 s").blue("fusilier", "V5")
}

fn unbuttoned(it: &mut State) {
    it.units.iter_mut().for_each(|unit| unit.unbuttoned = true);
}

fn open_target(it: &mut State) {
    it[unit("b")].unbuttoned = true;
}

/// Infantry touching the front of a vehicle.
fn swarming(infantry: &str, vehicle: &str) -> Table {
    let place = if vehicle == "scout-car" {
        "J22 n"
    } else {
        "J23 n"
    };
    table().red(infantry, "J20").blue(vehicle, place)
}

#[test]
fn vehicle_moves_twelve_or_six() {
    let game = driving().at(Movement);
    assert!(game.accepts("move a J17") && !game.accepts("move a J18"));
    let game = driving().with(Terrain::Scrub, "A9", "Z9").at(Movement);
    assert!(game.accepts("move a J11") && !game.accepts("move a J12"));
}

#[test]
fn terrain_can_immobilize() {
    for (terrain, die, place) in [
        (Terrain::Woods, 2, "J11"),
        (Terrain::Woods, 1, "J7"),
        (Terrain::LowWall, 3, "J7"),
    ] {
        let mut game = driving().with(terrain, "A9", "Z9").at(Movement);
        game.play("move a J11", &[die]);
        assert_eq!(
            (places(&game, "a"), game.state[unit("a")].immobilized),
            (place.into(), place == "J7")
        );
    }
    let game = driving().given(Movement, |it| it[unit("a")].immobilized = true);
    assert_refused(&game, "move a J5 face e", "Immobilized");
}

#[test]
fn stunned_vehicle_loses_a_turn() {
    let mut game = duel(ROCKET, "bulwark-tank", Shooting).at(Shooting);
    game.play("shoot a b", &[4, 4, 1]).dictate(&[6]);
    assert_eq!(
        game.state[unit("b")].stun,
        None,
        "its turn has come and gone with nothing to ask"
    );
    assert_asked(&game, 1, "move your units");
    assert_eq!(game.board.turn(), 2);
    let game = swarming("fusilier", "bulwark-tank")
        .before(Melee, |it| it[unit("b")].stun = Some(Stun::Fresh));
    assert!(strikes(&game, "b", "a").is_empty());
}

#[test]
fn wreck_stays_on_table() {
    let mut game = duel(ROCKET, "bulwark-tank", Shooting).at(Shooting);
    game.play("shoot a b", &[4, 5, 1]);
    let wreckage = game
        .board
        .map()
        .tiles()
        .filter(|(_, tile)| tile.terrain == Terrain::Wreck);
    assert_eq!((fallen(&game), wreckage.count()), ("b.1".into(), 15));
}

#[test]
fn buttoned_fires_at_minus_one() {
    let to_hit = |game: Game| strikes(&game, "a", "b")[0].to_hit.to_string();
    assert_eq!(
        to_hit(duel("bulwark-tank", "fusilier", Shooting).at(Shooting)),
        "5+"
    );
    assert_eq!(
        to_hit(duel("reliquary", "spotter", Shooting).at(Shooting)),
        "4+"
    );
    let mut game = duel("bulwark-tank", "fusilier", Shooting).at(Movement);
    game.play("unbutton a", &[]).play("end", &[]);
    assert_eq!(to_hit(game), "4+");
    assert!(
        !duel("reliquary", "fusilier", Shooting)
            .at(Movement)
            .accepts("unbutton a")
    );
}

#[test]
fn moving_vehicle_minus_one() {
    let game = duel("scout-car", "fusilier", Shooting)
        .given(Shooting, |it| it.models[model("a.1")].moved = true);
    assert_eq!(needs(&game), "6d6 5+ 2+ 3+");
}

#[test]
fn vehicle_weapon_limits() {
    let weapons = |game: &Game| {
        strikes(game, "a", "b")
            .iter()
            .map(|it| it.weapon)
            .collect::<Vec<_>>()
    };
    let table = || duel("bulwark-tank", "fusilier", Shooting);
    assert_eq!(
        weapons(&table().at(Shooting)).len(),
        2,
        "one round for the cannon, and the repeater"
    );
    let mut game = table().given(Shooting, unbuttoned);
    game.play("aim a.1 cannon-shell b", &[]);
    assert_eq!(weapons(&game), [1, 2, 3]);
    assert!(!game.accepts("aim a.1 cannon-shot b"));
}

#[test]
fn vehicles_never_charge_or_cower() {
    assert!(!driving().at(Movement).accepts("cower a"));
    assert!(
        !duel("scout-car", "fusilier", Shooting)
            .at(Shooting)
            .accepts("lie-down a")
    );
    let game = table()
        .red("scout-car", "J5 s")
        .blue("fusilier", "J10")
        .at(Melee);
    assert_asked(&game, 2, "move your units");
}

#[test]
fn vehicle_grinds_on_a_six() {
    let table = table()
        .red("bulwark-tank", "J23 n")
        .blue("oathbound", "J20")
        .blue("3 gun-team", "M21, F23, T23");
    let mut game = table.at(Melee);
    assert_eq!(
        all_needs(&game),
        ["1d6 6+ 3+ none", "1d6 6+ 2+ none", "1d6 6+ 2+ none"]
    );
    game.play("fight", &[]).play("fight", &[5, 6, 5, 2]);
    assert_eq!(fallen(&game), "c.1");
}

#[test]
fn front_armor_only_in_shooting() {
    assert_eq!(plain(ROCKET, "bulwark-tank", Shooting), "1d6 4+ 4+ 5+");
    assert_eq!(plain(ROCKET, "bulwark-tank", Firefight), "1d6 4+ 2+ none");
    let flank = table().red(ROCKET, "J5").blue("bulwark-tank", "J23 e");
    assert_eq!(needs(&flank.at(Shooting)), "1d6 4+ 2+ 5+");
    assert_eq!(
        plain("howitzer", "bulwark-tank", Shooting),
        "1d6 4+ 5+ none"
    );
}

#[test]
fn vehicle_wound_need() {
    assert_eq!(plain(LANCE, "reliquary", Shooting), "2d6 5+ 3+ 5+");
    assert_eq!(plain(LANCE, "scout-car", Shooting), "2d6 4+ 2+ 5+");
    assert_eq!(plain("gun-team", "scout-car", Shooting), "6d6 4+ 5+ 5+");
}

#[test]
fn buttoned_immune_at_seven_plus() {
    assert_eq!(plain("fusilier", "bulwark-tank", Shooting), "no attack");
    let mut game = duel("fusilier", "bulwark-tank", Shooting).given(Shooting, open_target);
    game.play("shoot a b", &[4, 1, 6, 6, 1]);
    assert_eq!(
        (game.marks("b")[1].as_str(), fallen(&game).as_str()),
        ("Stunned", "")
    );
}

#[test]
fn equal_stuns_higher_destroys() {
    for (dice, is_stunned, is_destroyed) in [
        ([4, 4, 4], true, false),
        ([4, 5, 4], false, true),
        ([4, 6, 5], false, false),
    ] {
        let mut game = duel(ROCKET, "bulwark-tank", Shooting).at(Shooting);
        game.play("shoot a b", &dice);
        assert_eq!(
            (
                game.state[unit("b")].stun.is_some(),
                !game.model("b.1").is_alive()
            ),
            (is_stunned, is_destroyed)
        );
    }
}

#[test]
fn awkward_worsens_cover_save() {
    assert_eq!(plain("fusilier", "howitzer", Shooting), "2d6 4+ 3+ 4+");
    assert_eq!(plain("fusilier", "scout-car", Shooting), "2d6 4+ 5+ 5+");
    assert_eq!(plain("fusilier", "scout-car", Firefight), "2d6 4+ 4+ none");
}

#[test]
fn vehicle_cover_needs_half_hidden() {
    // Side on, from far off, each cell of the wall hides about a fifth of it.
    let behind = |terrain, last| {
        let table = table()
            .red("fusilier +rocket-tube", "J1")
            .blue("bulwark-tank", "J23 e");
        needs(&table.with(terrain, "H21", last).at(Shooting))
    };
    assert_eq!(behind(Terrain::LowWall, "H21"), "1d6 4+ 2+ 5+");
    assert_eq!(behind(Terrain::LowWall, "I21"), "1d6 4+ 2+ 4+");
    assert_eq!(behind(Terrain::LowWall, "J21"), "1d6 5+ 2+ 3+");
    assert_eq!(behind(Terrain::Hedge, "I21"), "1d6 4+ 2+ 5+");
    assert_eq!(behind(Terrain::Hedge, "J21"), "1d6 5+ 2+ 4+");
    assert_eq!(behind(Terrain::Scrub, "H22"), "1d6 5+ 2+ 4+");
}

#[test]
fn melee_hits_vehicles_automatically() {
    let game = table()
        .red("3 thrall", "J20, J18, J17")
        .blue("bulwark-tank", "J23 n")
        .before(Melee, |_| {});
    assert_eq!(all_needs(&game), ["2d6 automatic 7+ none"; 2]);
}

#[test]
fn melee_wound_destroys_vehicle() {
    for (infantry, dice) in [("grenadier", &[3, 1][..]), ("fusilier", &[6, 6, 1])] {
        let mut game = swarming(infantry, "bulwark-tank").at(Melee);
        game.play("end", &[]).play("fight", &[]).play("fight", dice);
        assert_eq!(fallen(&game), "b.1");
    }
    assert_eq!(
        needs(&swarming("grenadier", "reliquary").at(Melee)),
        "1d6 automatic 4+ 5+"
    );
}

#[test]
fn helpless_vehicle_dies_in_melee() {
    let crippled: [fn(&mut State); 3] = [
        open_target,
        |it| it[unit("b")].immobilized = true,
        |it| it[unit("b")].stun = Some(Stun::Fresh),
    ];
    for cripple in crippled {
        let game = swarming("fusilier", "bulwark-tank").given(Melee, cripple);
        assert_eq!(needs(&game), "1d6 automatic automatic none");
    }
    let mut game = swarming("fusilier", "scout-car").at(Melee);
    game.play("end", &[]).play("fight", &[]).play("fight", &[1]);
    assert_eq!(fallen(&game), "b.1");
}

#[test]
fn vehicle_breaks_away() {
    let mut game = swarming("fusilier", "bulwark-tank").at(Melee);
    game.play("end", &[])
        .play("fight", &[])
        .play("fight", &[1, 1]);
    assert_eq!(places(&game, "b"), "J35");
}

#[test]
fn flame_cannot_wound_sealed() {
    let against = |vehicle| {
        let mut game = table()
            .red("thrall +flame-projector", "J15")
            .blue(vehicle, "J23 n")
            .at(Firefight);
        game.play("aim a.1 flame-projector b b.1", &[]);
        needs(&game)
    };
    assert_eq!(against("bulwark-tank"), "1d6 5+ 5+ none");
    assert_eq!(against("reliquary"), "1d6 6+ none none");
}
