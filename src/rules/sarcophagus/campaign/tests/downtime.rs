use super::super::downtime::{self, Activity, Plan};
use super::*;
use crate::engine::Viewer;

impl Game {
    fn sending(&mut self, seat: Seat, activity: Activity, party: &[&str]) -> &mut Self {
        self.arrange(|cx| {
            cx[seat].plans.push(Plan {
                activity,
                party: ids(party),
            })
        })
    }

    /// The first die is the global event's.
    #[track_caller]
    fn resolved(&mut self, dice: &[i32], answers: &[&str]) -> &mut Self {
        self.call(dice, answers, downtime::resolve);
        self
    }

    fn wounding(&mut self, id: &str, part: Part, harm: Harm) -> &mut Self {
        self.arrange(|cx| cx[model(id)].set_harm(part, harm))
    }
}

fn sent(activity: Activity, party: &[&str]) -> Game {
    let mut game = usual_camp();
    game.arrange(|cx| cx[RED].purse = Points(0))
        .sending(RED, activity, party);
    game
}

#[test]
fn campaign_downtime_order() {
    let mut game = usual_camp();
    game.wounding("a.4", Part::Legs, Harm::Destroyed)
        .go_to(1, Stage::Orders(RED), &[])
        .play("choose scout", &[]);
    assert!(game.question().is_secret() && !game.accepts("add a.4"));
    game.play("add a.1", &[])
        .play("done", &[])
        .play("choose tend", &[]);
    assert!(game.accepts("add a.4") && !game.accepts("add a.1"));
    game.play("accept", &[]);
    assert!(
        game.band(RED).plans.len() == 2
            && game
                .view(Viewer::Seat(seat(2)))
                .marks(RED)
                .all(|mark| mark.label != "plans")
    );
}

#[test]
fn campaign_patrol_and_raid_gives_leaders_no_xp() {
    let mut game = sent(Activity::Patrol, &["a.1", "a.2"]);
    game.resolved(&[1, 7], &[]);
    assert_eq!(["a.1", "a.2"].map(|id| game.of(id).xp), [0, 1]);
}

#[test]
fn campaign_patrol_and_raid() {
    let mut game = sent(Activity::Patrol, &["a.2", "a.3", "a.4"]);
    game.sending(BLUE, Activity::Raid, &["b.2", "b.3"])
        .resolved(&[1, 1, 10], &[]);
    assert_eq!(
        (
            game.dominance(RED),
            game.dominance(BLUE),
            game.of("b.2").standing
        ),
        (2, 0, Standing::Dead)
    );
    let mut game = sent(Activity::Patrol, &["a.2"]);
    game.sending(RED, Activity::Scout, &["a.3"])
        .sending(BLUE, Activity::Raid, &["b.2", "b.3"])
        .resolved(&[1], &["choose stop-scout"]);
    assert_eq!(game.dominance(RED), 1);
    let mut game = sent(Activity::Patrol, &["a.2"]);
    assert!(
        game.resolved(&[1, 11, 4, 1], &[])
            .of("a.2")
            .has(Trait::Parkour)
            && game.of("a.2").xp == 1
    );
}

#[test]
fn campaign_tend_wounded() {
    let mut game = sent(Activity::Tend, &["a.1", "a.2", "a.3"]);
    game.wounding("a.2", Part::Legs, Harm::Destroyed)
        .wounding("a.3", Part::Arms, Harm::Injured)
        .wounding("a.4", Part::Arms, Harm::Injured);
    game.resolved(&[1, 9, 5, 1], &["choose a.2-legs"]);
    assert_eq!(
        ["a.2", "a.3", "a.4"].map(|it| game.of(it).injuries()),
        [0, 1, 1]
    );
}

#[test]
fn campaign_scouting() {
    let scouted = |dice: &[i32], answers: &[&str]| {
        let mut game = sent(Activity::Scout, &["a.2", "a.3"]);
        game.resolved(dice, answers);
        game
    };
    assert_eq!(
        scouted(&[1, 2, 2], &["choose 1"]).of("a.3").standing,
        Standing::Dead
    );
    assert!(
        scouted(&[1, 2], &["choose 2"]).band(RED).was_followed
            && scouted(&[1, 10], &["choose 11"]).band(RED).has_intel
    );
    assert_eq!(
        scouted(&[1, 2], &["choose 3"]).band(RED).stragglers.len(),
        2
    );
    let game = scouted(&[1, 11, 1, 2], &["choose 12", "choose 2"]);
    assert_eq!((game.band(RED).purse, game.dominance(RED)), (Points(20), 2));
}

fn trading(event: i32, answers: &[&str]) -> Game {
    let mut game = sent(Activity::Caravan, &["a.2"]);
    let stock = vec![
        Owned {
            is_issued: true,
            ..owned("surplus-carbine")
        },
        owned("infernal-rocket-launcher"),
        owned("guardian-br"),
    ];
    game.arrange(|cx| cx[RED].warchest = stock.clone())
        .go_to(1, Stage::Downtime, &[event]);
    answers.iter().for_each(|answer| _ = game.play(answer, &[]));
    game
}

#[test]
fn campaign_caravan() {
    let mut game = trading(
        1,
        &["sell surplus-carbine", "sell infernal-rocket-launcher"],
    );
    assert!(game.band(RED).purse == Points(5 + 45) && !game.accepts("sell guardian-br"));
    assert!(
        game.play("buy infantry-rifle", &[])
            .play("buy infantry-rifle", &[])
            .refusal("buy medkit")
            .contains("full")
    );
}

#[test]
fn campaign_requisition() {
    let mut game = sent(Activity::Requisition, &["a.1", "a.2", "a.3"]);
    game.resolved(
        &[1, 7, 8, 11, 1],
        &["yes", "choose watch-vigilant", "choose salvage"],
    );
    assert_eq!(
        (
            game.members(RED).len(),
            game.band(RED).purse,
            game.dominance(RED)
        ),
        (5, Points(15), 0)
    );
}

#[test]
fn campaign_requisition_promotes_a_leader() {
    let mut game = sent(Activity::Requisition, &["a.1", "a.2", "a.3", "a.4"]);
    assert_eq!(
        game.resolved(&[1, 11, 11, 11, 11], &["no", "choose promote-a.2"])
            .leaders(RED),
        ids(&["a.1", "a.2"])
    );
}

#[test]
fn campaign_pit_ritual() {
    let mut game = usual_camp();
    game.sending(BLUE, Activity::Ritual, &["b.1", "b.2", "b.3", "b.4"])
        .resolved(&[1, 6, 12, 2, 3, 1, 4, 7, 8, 3, 4], &["choose 3"]);
    let results = ["b.1", "b.2", "b.3", "b.4"].map(|it| {
        (
            game.of(it).profile.level,
            game.of(it).injuries(),
            game.of(it).is_on_the_books(),
        )
    });
    assert_eq!(
        results,
        [(1, 0, true), (2, 0, true), (1, 2, true), (1, 0, false)]
    );
}

#[test]
fn campaign_global_events() {
    for (event, activity) in [
        (4, Activity::Scout),
        (4, Activity::Raid),
        (5, Activity::Patrol),
        (5, Activity::Caravan),
        (6, Activity::Tend),
        (11, Activity::Requisition),
    ] {
        assert!(
            sent(activity, &["a.2"])
                .resolved(&[event], &[])
                .log()
                .contains(&format!("cannot {}", activity.name()))
        );
    }
    assert!(
        sent(Activity::Scout, &["a.2"])
            .resolved(&[7, 5, 2], &[])
            .band(RED)
            .was_followed
    );
    assert_eq!(
        trading(8, &["sell infernal-rocket-launcher", "buy medkit"])
            .band(RED)
            .purse,
        Points(22 - 20)
    );
    assert_eq!(
        trading(
            9,
            &["sell guardian-br", "buy infernal-rocket-launcher", "done"]
        )
        .band(RED)
        .purse,
        Points(0)
    );
    let mut game = usual_camp();
    game.wounding("a.3", Part::Arms, Harm::Injured).resolved(
        &[10, 1, 4, 12, 5],
        &["add a.2", "add a.3", "add a.4", "done"],
    );
    assert_eq!(
        (
            game.of("a.2").standing,
            game.of("a.3").injuries(),
            game.of("a.4").abilities.len()
        ),
        (Standing::Dead, 0, 1)
    );
    let mut game = usual_camp();
    game.arrange(|cx| (cx[RED].earned, cx[RED].purse, cx[BLUE].purse) = (1, Points(0), Points(0)))
        .resolved(&[4, 12, 1, 1, 1, 1, 1, 1], &["choose 12"]);
    assert_eq!(
        [game.band(RED).purse, game.band(BLUE).purse],
        [Points(15), Points(30)]
    );
}

#[test]
fn trait_cant_take_it_with_you_recovers_an_item_from_the_dead() {
    let mut game = camp(
        &["watch-vigilant +cant-take-it-with-you", "watch-vigilant"],
        &[],
    );
    game.arrange(|cx| super::super::roster::bury(cx, model("a.3"), "dies"))
        .resolved(&[1], &["choose infantry-rifle"]);
    assert_eq!(game.chest(RED), ["infantry-rifle"]);
}
