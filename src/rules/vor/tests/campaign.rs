//! Campaigns.

use super::*;
use crate::engine::trial::unit;
use crate::force::Points;
use crate::rules::vor::campaign::{Fortune, Report, Showing, VorCampaign};
use crate::rules::vor::profile::Stat;
use crate::rules::vor::traits::{Rerolls, Traits};

type Interludes = Trial<VorCampaign>;

/// Red has a bull and a litter, and each other seat a bull; the agreed size is 100.
fn campaign_of(seats: usize) -> Interludes {
    let scene = Scene::<VorCampaign>::open(4, 4)
        .scenario("confrontation")
        .set("points", "100")
        .set("battles", "30");
    let scene = scene
        .unit(1, "growlers", &["bull"], &[])
        .unit(1, "growlers", &["4 pup"], &[]);
    (2..=seats)
        .fold(scene, |scene, seat| {
            scene.unit(seat, "growlers", &["bull"], &[])
        })
        .start(&[])
}

/// Each side's glory, points fielded and points lost. Red's bull has this fortune.
fn report(winner: Option<usize>, sides: &[(i32, i32, i32)], bull: Fortune) -> Report {
    let showing = |&(glory, fielded, lost)| Showing {
        glory: Points(glory),
        fielded: Points(fielded),
        lost: Points(lost),
        is_solid: false,
        models: vec![Fortune::Unharmed; 5],
    };
    let mut sides: Vec<_> = sides.iter().map(showing).collect();
    sides[0].models[0] = bull;
    Report {
        winner: winner.map(seat),
        sides,
        world_destroyed: false,
    }
}

fn drawn(bull: Fortune) -> Report {
    report(None, &[(0, 100, 0); 2], bull)
}

impl Interludes {
    /// Everybody keeps what is left to spend, and marches.
    #[track_caller]
    fn fight(&mut self, report: &Report, dice: &[i32]) -> &mut Self {
        while self.question().summons().is_none() {
            let command = ["done", "march"]
                .into_iter()
                .find(|it| self.accepts(it))
                .unwrap_or("fit");
            self.play(command, &[]);
        }
        self.report(report, dice)
    }

    fn unspent(&self) -> i32 {
        self.sheet(seat(1)).unspent
    }
}

/// Each seat's Campaign Points and Resources after one battle.
fn awards(report: &Report) -> Vec<(i32, i32)> {
    let mut campaign = campaign_of(report.sides.len());
    campaign.fight(report, &[]);
    campaign
        .board
        .seats()
        .map(|it| (campaign.board[it].score.0, campaign.sheet(it).resources))
        .collect()
}

/// Red's bull has been named, and Red has so much more to spend.
fn with_a_veteran(points: i32) -> Interludes {
    let mut campaign = campaign_of(2);
    campaign
        .fight(&drawn(Fortune::Unharmed), &[])
        .play("name a.1", &[]);
    campaign
        .arrange(|cx| cx.sheet_mut(seat(1)).unspent = points)
        .start(&[]);
    campaign
}

fn with_traits(scene: Scene<Vor>, traits: Traits) -> Game {
    let mut game = scene.build();
    game.reprofile(|terms| terms.traits[0] = traits);
    game.arrange(|cx| cx.state_mut().rerolls[0] = Rerolls::of(traits));
    game
}

#[test]
fn campaign_force_keeps_faction() {
    let mut campaign = campaign_of(2);
    assert!(!campaign.accepts("recruit commander 1"));
    campaign.play("recruit momma 1", &[]);
    assert!(
        campaign
            .refusal("march")
            .contains("122 points, and 100 are allowed")
    );
    campaign
        .play("rest a", &[])
        .play("equip d vicious-claws", &[])
        .play("march", &[])
        .play("march", &[]);
    let force = campaign.question().summons().unwrap().sides[0].1.clone();
    assert_eq!(
        (force.faction.as_str(), force.model_count()),
        ("growlers", 5)
    );
    assert_eq!(force.units[1].models[0].to_string(), "momma +vicious-claws");
    campaign.report(&drawn(Fortune::Unharmed), &[]);
    assert_eq!(campaign.marks("1"), ["Battles 1", "CP to spend 3"]);
}

#[test]
fn victory_level_awards_points() {
    let after = |red, blue| awards(&report(Some(1), &[red, blue], Fortune::Unharmed));
    assert_eq!(after((60, 100, 30), (30, 100, 60)), [(5, 1), (1, -1)]);
    assert_eq!(after((59, 100, 30), (30, 100, 50)), [(4, 0), (2, 0)]);
    assert_eq!(after((99, 100, 50), (10, 100, 49)), [(3, 0), (3, 0)]);
    assert_eq!(awards(&drawn(Fortune::Unharmed)), [(3, 0), (3, 0)]);
}

#[test]
fn scenario_fixes_victory_level() {
    for (scenario, expected) in [
        ("confrontation", [(5, 1), (1, -1)]),
        ("take-and-hold", [(4, 0), (2, 0)]),
        ("skirmish", [(4, 0), (2, 0)]),
        ("bloodbath", [(4, 0), (2, 0)]),
    ] {
        let mut game = table(&[RIFLEMAN], &["vanguard @ K20"])
            .scenario(scenario)
            .begin();
        game.play(RIFLE_SHOT, &[1, 1]);
        let report = Report::of(&game, &game.journal());
        assert_eq!(report.sides[1].models, [Fortune::Felled]);
        assert_eq!(awards(&report), expected, "{scenario}");
    }
}

#[test]
fn conceding_is_a_solid_defeat() {
    let mut game = acting(&[RIFLEMAN], &["vanguard @ K20"]);
    game.arrange(|cx| cx.emit(crate::engine::Event::Conceded(seat(1))));
    let report = Report {
        winner: Some(seat(2)),
        ..Report::of(&game, &game.journal())
    };
    assert_eq!(awards(&report), [(2, 0), (4, 0)]);
}

#[test]
fn underdog_bonus_for_winner() {
    let after = |winner, red, blue| {
        awards(&report(
            Some(winner),
            &[(10, red, 0), (10, blue, 0)],
            Fortune::Unharmed,
        ))[0]
            .0
    };
    assert_eq!(
        [
            after(1, 600, 800),
            after(1, 100, 800),
            after(1, 800, 600),
            after(2, 600, 800)
        ],
        [6, 9, 4, 3]
    );
}

#[test]
fn multiplayer_campaign_uses_averages() {
    // Twice the mean of 50 and 10, and 20% under the mean of 150 and 100.
    let sides = [(60, 100, 0), (50, 150, 0), (10, 100, 60)];
    assert_eq!(
        awards(&report(Some(1), &sides, Fortune::Unharmed)),
        [(8, 1), (4, 0), (2, -1)]
    );
}

#[test]
fn strategy_and_tactics_add_to_rolls() {
    let mut campaign = with_a_veteran(30);
    assert_eq!(campaign.play("buy strategy", &[]).unspent(), 20);
    campaign.play("buy tactics", &[]);
    let traits = campaign.sheet(seat(1)).traits;

    let mut game = with_traits(table(&["bull"], &["bull"]), traits);
    assert_eq!(game.start(&[5, 5]).asked(), 1);
    assert_eq!(game.play("zone n", &[5, 5]).asked(), 1);
    assert_eq!(
        with_traits(table(&[RIFLEMAN], &[BYSTANDER]), traits)
            .start(&[5, 5])
            .asked(),
        1
    );
}

#[test]
fn morale_and_luck_give_rerolls() {
    let mut campaign = with_a_veteran(30);
    assert_eq!(campaign.play("buy luck", &[]).unspent(), 10);
    campaign.play("buy morale", &[]);
    let traits = campaign.sheet(seat(1)).traits;

    let mut game = with_traits(
        table(&["2 standard-infantry @ K5, K15"], &["vanguard @ P20"]),
        traits,
    );
    game.start(&[])
        .red_again()
        .play(RIFLE_SHOT, &[9])
        .play("no", &[]);
    game.play(RIFLE_SHOT, &[9])
        .play("yes", &[])
        .roll("to hit 5-", 2)
        .dictate(&[9, 9]);
    game.play("end", &[9]).play("yes", &[]).roll("guts 6-", 1);
    assert_eq!(game.marks("1"), ["Morale 0/1", "Luck 0/1"]);
}

#[test]
fn resources_scale_force_size() {
    let mut campaign = with_a_veteran(99);
    assert!(!campaign.accepts("buy resources"));
    for (resources, allowance) in [(2, 110), (-4, 80)] {
        campaign.arrange(|cx| cx.sheet_mut(seat(1)).resources = resources);
        assert_eq!(campaign.allowance(seat(1)), Points(allowance));
    }
    campaign
        .start(&[])
        .play("done", &[])
        .play("done", &[])
        .play("fit", &[]);
    assert_eq!(campaign.sheet(seat(1)).fielded, [unit("a")]);

    campaign.play("march", &[]).play("march", &[]);
    campaign
        .arrange(|cx| cx.sheet_mut(seat(1)).resources = -19)
        .start(&[]);
    campaign.report(
        &report(Some(2), &[(0, 50, 50), (50, 50, 0)], Fortune::Unharmed),
        &[],
    );
    assert_eq!(campaign.board.outcome().unwrap().winner, Some(seat(2)));
}

#[test]
fn naming_costs_one_point() {
    let mut campaign = campaign_of(2);
    campaign
        .play("rest b", &[])
        .fight(&drawn(Fortune::Unharmed), &[]);
    assert!(campaign.refusal("name b.1").contains("did not fight"));
    assert_eq!(campaign.play("name a.1 tusk", &[]).unspent(), 2);
    assert_eq!(campaign.model("a.1").card.name, "Bull \"Tusk\"");
}

#[test]
fn a_named_model_takes_its_stats_into_battle_and_steadies_its_squad() {
    let mut campaign = campaign_of(2);
    campaign
        .fight(&drawn(Fortune::Unharmed), &[])
        .play("name b.3", &[])
        .play("improve b.3 gut", &[5]);
    campaign
        .play("done", &[])
        .play("done", &[])
        .play("march", &[])
        .play("march", &[]);
    let mut scene = table(&["bull @ A1", "4 pup @ K5, L5, M5, K15"], &[BYSTANDER]);
    scene.setup.players[0].force = campaign.question().summons().unwrap().sides[0].1.clone();
    let mut game = scene.start(&[10, 1]);
    assert_eq!(game.model("b.3").card.name, "Pup \"Ash\"");
    assert_eq!(
        game.play("activate b", &[]).play("end", &[]).rolling(),
        "guts 5-"
    );
}

#[test]
fn named_model_improvement() {
    let (mut campaign, again) = (with_a_veteran(20), drawn(Fortune::Unharmed));
    let cc = |campaign: &Interludes| campaign.stat(model("a.1"), Stat::Cc);
    campaign.play("improve a.1 cc", &[5]);
    assert_eq!(
        (
            cc(&campaign),
            campaign.unspent(),
            campaign.accepts("improve a.1 rc")
        ),
        (5, 19, false)
    );
    campaign
        .fight(&again, &[])
        .play("improve a.1 cc", &[6])
        .fight(&again, &[])
        .play("improve a.1 cc", &[7]);
    assert_eq!(
        (
            cc(&campaign),
            campaign.fight(&again, &[]).accepts("improve a.1 cc")
        ),
        (7, false)
    );
    let before = campaign.unspent();
    assert_eq!(campaign.play("improve a.1 mp", &[]).unspent(), before - 5);
    assert_eq!(campaign.stat(model("a.1"), Stat::Mp), 11);
    assert!(
        !campaign.fight(&again, &[]).accepts("improve a.1 mp")
            && campaign.accepts("improve a.1 lif")
    );
}

#[test]
fn the_entitys_conqueror_improves_for_free() {
    let mut campaign = with_a_veteran(0);
    campaign
        .fight(&drawn(Fortune::Champion), &[])
        .play("improve a.1 lif", &[]);
    assert_eq!(
        (campaign.model("a.1").card.wounds, campaign.unspent()),
        (4, 3)
    );
}

#[test]
fn named_model_may_survive() {
    let felled = |dice: &[i32]| {
        let mut campaign = with_a_veteran(0);
        campaign.fight(&drawn(Fortune::Felled), dice);
        campaign
    };
    assert!(
        felled(&[3]).model("a.1").is_alive()
            && felled(&[4]).wants_die()
            && felled(&[5]).wants_die()
    );
    let bereft = felled(&[6]);
    let successors: Vec<_> = bereft
        .board
        .members(unit("a"))
        .filter(|it| it.is_alive())
        .map(|it| &it.card.name)
        .collect();
    assert_eq!(successors, ["Bull"]);

    let mut annihilated = with_a_veteran(0);
    annihilated.fight(
        &Report {
            world_destroyed: true,
            ..drawn(Fortune::Unharmed)
        },
        &[],
    );
    assert!(!annihilated.model("a.1").is_alive() && annihilated.model("b.1").is_alive());
}

#[test]
fn wound_table_lowers_a_stat() {
    let wounded = |dice: &[i32]| {
        let mut campaign = with_a_veteran(0);
        campaign.fight(&drawn(Fortune::Felled), &[4]).dictate(dice);
        Stat::ALL.map(|stat| campaign.stat(model("a.1"), stat))
    };
    let whole = [10, 5, 3, 6, 6, 2, 6, 3, 5];
    assert_eq!(wounded(&[2]), whole);
    for (place, roll) in (3..=9).enumerate() {
        let mut expected = whole;
        expected[place] -= 1;
        assert_eq!(wounded(&[roll]), expected);
    }
    assert_eq!(wounded(&[10, 8, 10, 8]), [10, 5, 3, 6, 6, 1, 6, 3, 5]);
}
