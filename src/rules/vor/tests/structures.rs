//! Bringing buildings down.

use super::*;

const SHELL: &str = "fire a.1 bulldog-grenade-launcher at K14";

/// A hut whose nearest wall is at `K14`, with a floor at `K18`.
fn besieging(material: &str, blue: &[&str]) -> Game {
    let scene = table(
        &["2 standard-infantry +bulldog-support-rifle @ K5, L5"],
        blue,
    )
    .set("structures", material);
    scene
        .with(Terrain::Wall, "I14:M20")
        .with(Terrain::Floor, "J15:L19")
        .begin()
}

#[test]
fn only_blasts_damage_structures() {
    assert!(!besieging("wood", &[BYSTANDER]).accepts("fire a.1 bulldog-support-rifle at K14"));
    let shelled = |material, dice: &[i32]| {
        besieging(material, &[BYSTANDER])
            .play(SHELL, dice)
            .rolling()
    };
    assert_eq!(shelled("wood", &[2]), "damage to the building 7-");
    // The launcher's AM of -2 is ignored.
    assert_eq!(shelled("metal", &[2]), "building's armor 5-");
    assert_eq!(shelled("metal", &[1]), "damage to the building 4-");
    assert_eq!(shelled("immune", &[1]), "nothing");
}

#[test]
fn structure_falls_at_two_damage() {
    let mut game = besieging("brick", &[BYSTANDER]);
    assert_eq!(game.play(SHELL, &[2, 1]).terrain("K14"), Terrain::Wall);
    game.play("fire a.2 bulldog-grenade-launcher at L14", &[2, 1]);
    assert_eq!(
        [game.terrain("I20"), game.terrain("K18")],
        [Terrain::Rubble; 2]
    );
    assert!(game.board.tokens().is_empty());
}

#[test]
fn collapse_kills_or_floors_occupants() {
    let mut game = besieging("brick", &["officer @ J19", "officer @ L19"]);
    game.play(SHELL, &[2, 1])
        .play("fire a.2 bulldog-grenade-launcher at K14", &[2, 1]);
    game.roll("armor 3-", 9)
        .roll("damage 6-", 6)
        .roll("armor 3-", 1)
        .roll("direction", 3);
    assert!(!game.lives("b.1") && game.is_prone("c.1"));
    assert_eq!(game.model("c.1").base.facing, crate::table::Facing::East);
}
