use super::*;
use crate::dice::Seed;
use crate::id::Id;
use crate::rules::{RULEBOOKS, Request};
use crate::save;
use crate::tui::setup::NewGame;
use crate::tui::testing::Harness;

/// Of two battles, in every game that has campaigns.
fn campaigns() -> impl Iterator<Item = Campaign> {
    let rulebooks = RULEBOOKS.iter().filter(|it| it.campaign().is_some());
    rulebooks.map(|rulebook| {
        let settings = vec![(Id::literal("battles"), Id::literal("2"))];
        let request = Request {
            settings,
            seed: Some(Seed(3)),
            turns: Some(1),
            ..Request::new(rulebook)
        };
        Campaign::start(&request).unwrap()
    })
}

fn sitting(campaign: Campaign) -> Harness {
    Harness::open(|cx| {
        Ok(open(
            SaveFile::fresh(&cx.home.saves(), &campaign),
            campaign,
            cx,
        ))
    })
}

fn saved(screen: &mut Harness) -> Campaign {
    let saves = screen.wait_for(" saved").stack.cx.home.saves();
    save::load(&save::list(&saves)[0].path)
        .unwrap()
        .saved
        .campaign()
        .unwrap()
        .clone()
}

/// Has the computer answer for whoever is asked, until the screen shows these words.
fn answer_until<'a>(screen: &'a mut Harness, words: &str) -> &'a mut Harness {
    answer_until_any(screen, &[words])
}

fn answer_until_any<'a>(screen: &'a mut Harness, words: &[&str]) -> &'a mut Harness {
    for _ in 0..500 {
        match screen.text() {
            text if words.iter().any(|it| text.contains(it)) => return screen,
            text if text.contains("takes the keyboard") => {
                screen.assert_hides("Standings").press("Enter")
            }
            _ => screen.press("t"),
        };
    }
    panic!("none of {words:?} in\n{}", screen.text());
}

/// From the campaign screen, through a battle that is conceded, to its result.
fn concede_battle(screen: &mut Harness) -> &mut Harness {
    answer_until(screen, "A battle awaits").press("Enter");
    if screen.text().contains("takes the keyboard") {
        screen.press("Enter");
    }
    screen
        .type_text(":concede")
        .press("Enter Enter")
        .assert_shows("Score by turn")
}

#[test]
fn a_campaign_is_played_by_keys_to_its_end_and_each_result_counts_once() {
    for campaign in campaigns() {
        let mut screen = sitting(campaign);
        answer_until(&mut screen, "Standings")
            .assert_hides("at most 2 turns")
            .assert_draws_at_every_size();
        concede_battle(&mut screen)
            .assert_hides("rematch")
            .press("Enter");
        answer_until(&mut screen, "A battle awaits").assert_draws_at_every_size();
        // A finale that its side does not win calls for another.
        let (mut fought, next) = (1, ["A battle awaits", "The campaign is over"]);
        while !answer_until_any(&mut screen, &next)
            .text()
            .contains(next[1])
        {
            concede_battle(&mut screen).press("Enter");
            fought += 1;
        }
        assert!((2..=3).contains(&fought));
        screen.assert_draws_at_every_size();
        let campaign = saved(&mut screen);
        assert_eq!(
            (campaign.reports().count(), campaign.verify()),
            (fought, Ok(()))
        );
    }
}

#[test]
fn enter_answers_a_question_between_battles() {
    for campaign in campaigns() {
        let commands = |screen: &mut Harness| saved(screen).interludes().journal().commands();
        let mut screen = sitting(campaign);
        answer_until(&mut screen, " decides");
        let before = commands(&mut screen);
        for _ in 0..8 {
            if screen.text().contains(" decides") && commands(&mut screen) == before {
                screen.press("Enter");
            }
        }
        answer_until(&mut screen, "Standings");
        assert!(commands(&mut screen) > before);
    }
}

#[test]
fn the_records_list_the_rosters_the_fallen_and_each_battle_with_its_replay() {
    for mut campaign in campaigns() {
        Queue::new(bot::answer)
            .obey(&mut campaign, &Directive::AutoAll.into())
            .unwrap();
        let view = campaign.interludes().view(Viewer::Public).clone();
        let mut screen = sitting(campaign);
        screen.press("r").assert_draws_at_every_size();
        if let Some(veteran) = view
            .models()
            .find(|model| model.is_alive() && model.seat == Some(Seat::FIRST))
        {
            screen.assert_shows(&veteran.id.to_string());
        }
        screen
            .press("Right")
            .assert_shows("[The fallen]")
            .assert_draws_at_every_size();
        screen
            .press("Right Down")
            .assert_shows("▸2 ")
            .assert_draws_at_every_size();
        screen
            .press("Enter")
            .assert_shows("Paused")
            .press("Esc e")
            .assert_shows("Score by turn");
    }
}

#[test]
fn a_campaign_is_set_up_from_its_own_form() {
    for (index, campaign) in campaigns().enumerate() {
        let mut screen = Harness::open(|cx| Ok(Box::new(NewGame::campaign(&cx.home)?)));
        screen
            .press("Down")
            .press(&"Right ".repeat(index))
            .assert_hides("Deployment")
            .assert_draws_at_every_size();
        answer_until(screen.press("s"), "Standings");
        assert_eq!(saved(&mut screen).rulebook().id, campaign.rulebook().id);
    }
}

#[test]
fn a_campaign_that_cannot_be_saved_asks_before_leaving_and_can_be_kept_elsewhere() {
    let mut screen = sitting(campaigns().next().unwrap());
    let saves = screen.wait_for(" saved").stack.cx.home.saves();
    let (path, elsewhere) = (&save::list(&saves)[0].path, saves.join("elsewhere.ron"));
    std::fs::remove_file(path).unwrap();
    std::fs::create_dir(path).unwrap();
    screen.press("t").wait_for("NOT SAVED");
    screen.press("q").assert_shows("The game is not saved");
    screen
        .press("Enter Ctrl-U")
        .type_text(elsewhere.to_str().unwrap());
    screen.press("Enter").assert_hides("NOT SAVED");
    assert!(save::load(&elsewhere).unwrap().saved.campaign().is_some());
}
