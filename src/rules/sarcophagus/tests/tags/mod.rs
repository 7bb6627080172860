mod alt_ammo_to_overwhelm;
mod parry_to_wicked;

use super::*;

fn crowd(tags: &[Tag], blue: &[&str]) -> Game {
    with_tags(fight(&["@C2"], blue), tags)
}

fn blade(tags: &[Tag]) -> Game {
    with_tags(brawl("", ""), tags)
}

fn wounded_by(tag: Tag) -> Game {
    let mut game = tagged(&[tag]);
    game.play("shoot a.1 b.1", &[7, 1]);
    game
}

fn legs(game: &Game, ids: &[&str]) -> Vec<i32> {
    ids.iter().map(|id| game.damage(id, Part::Legs)).collect()
}

fn dice_of(attack: &Attack) -> f64 {
    attack
        .volleys
        .iter()
        .map(|volley| volley.dice().mean())
        .sum()
}
