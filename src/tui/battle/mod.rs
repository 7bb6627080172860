//! The battle screen.
//!
//! | for | see |
//! |---|---|
//! | whose go it is, and what may be shown | `flow`, `feed` |
//! | building an answer | `picker` |
//! | keys, the mouse and what they do | `keys`, `mouse`, `actions`, `dialogs` |
//! | the picture | `layout`, `table`, `panel`, `menu`, `strip` |

mod actions;
mod coach;
mod command_line;
mod dialogs;
mod errand;
mod feed;
mod flow;
mod help;
mod keys;
mod layout;
mod lens;
mod look;
mod menu;
mod mouse;
mod outlook;
mod panel;
pub mod picker;
mod recovery;
mod strip;
mod table;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::keeper::Keeper;
use super::keys::Keymap;
use super::screen::{AnyScreen, Context, Input, Screen, Transition};
use super::theme::Theme;
use super::widgets::Canvas;
use super::{campaign, tutorial};
use crate::engine::{Command, Game, Playable, Refused, Route, Seat, Subject, View};
use crate::save::{Loaded, SaveFile, Saved};
use command_line::CommandLine;
use errand::Errand;
use feed::Feed;
use keys::Action;
use layout::Places;
use lens::Lens;
use look::Look;
use picker::Picker;
use recovery::Recovery;

pub use coach::{Advice, Coach};
pub use flow::viewer;
pub use help::prompt;
pub use layout::draw_hand_over;

/// Resumes the game in a save, which stays locked until the screen closes.
pub fn open(save: &Path, cx: &mut Context) -> anyhow::Result<AnyScreen> {
    let (file, Loaded { saved, went_back }) = match SaveFile::open(save) {
        Ok(opened) => opened,
        Err(error) if error.recoverable => return Ok(Box::new(Recovery(error))),
        Err(error) => return Err(error.into()),
    };
    if let Saved::Campaign(campaign) = saved {
        return Ok(campaign::open(file, campaign, cx));
    }
    let coach = tutorial::coach_for(saved.game());
    let mut battle = Battle::new(Keeper::new(file, saved, cx.waker.clone()), coach, cx);
    if let Some(why) = went_back {
        battle.refuse(format!(
            "the rules have changed, so the last step begins again: {why}"
        ));
    }
    Ok(Box::new(battle))
}

/// Begins a game whose file has yet to be written. If it cannot be, play goes on and says so.
pub fn start(
    file: SaveFile,
    game: Game,
    coach: Option<Box<dyn Coach>>,
    cx: &mut Context,
) -> AnyScreen {
    let battle = Battle::new(Keeper::new(file, game.into(), cx.waker.clone()), coach, cx);
    battle.keeper.keep_game(&battle.game);
    Box::new(battle)
}

/// Plays the current battle of a campaign. When it is over, Enter closes the screen, and the
/// keeper's [latest](Keeper::latest) holds the result.
pub fn within(campaign: &Keeper, cx: &mut Context) -> AnyScreen {
    Box::new(Battle::new(campaign.clone(), None, cx))
}

struct Battle {
    game: Game,
    keeper: Keeper,
    feed: Feed,
    state: State,
    tool: Option<Tool>,
    lens: Lens,
    notice: Option<Notice>,
    /// The seat that has taken the keyboard to answer in secret.
    confidant: Option<Seat>,
    /// Whom each seat gave its last order to.
    last_actors: BTreeMap<Seat, Subject>,
    /// The seats that take the suggested place for the rest of their units.
    deploying: BTreeSet<Seat>,
    /// Where the asked seat's other units would go if it did that.
    line_up: Vec<Route>,
    /// Whether a key has asked to skip all that happens before the next question.
    is_hurried: bool,
    hint: Option<Errand<Command>>,
    /// The lines typed at `:`, oldest first.
    history: Vec<String>,
    coach: Option<Box<dyn Coach>>,
    advice: Option<Advice>,
    places: Places,
}

enum State {
    Asking(Box<Picker>),
    /// A person is asked as soon as all that has happened has been shown.
    Watching,
    /// The computer is playing on a copy of the game.
    Thinking(Errand<Result<Game, Refused>>),
    HandOver(Seat),
    Over,
}

/// What has the keys for the moment, in place of the question.
enum Tool {
    Look(Look),
    CommandLine(Box<CommandLine>),
}

/// A line under the table, which stays until the next key.
enum Notice {
    /// Who is who, and how to win.
    Briefing,
    Remark(String),
    Refusal(String),
}

impl Battle {
    fn new(keeper: Keeper, coach: Option<Box<dyn Coach>>, cx: &mut Context) -> Self {
        let game = keeper.latest().game().clone();
        let feed = Feed::recapping(&game, flow::viewer(&game, None));
        let is_untouched = !game.journal().moments().iter().any(flow::is_personal);
        let mut battle = Self {
            lens: Lens::new(feed.playback.view().map().zone(), is_untouched),
            game,
            keeper,

            feed,
            state: State::Watching,
            tool: None,
            notice: None,
            confidant: None,
            last_actors: BTreeMap::new(),
            deploying: BTreeSet::new(),
            line_up: Vec::new(),
            is_hurried: false,
            hint: None,
            history: Vec::new(),
            coach,
            advice: None,
            places: Places::default(),
        };
        battle.proceed(cx);
        let recap = battle
            .feed
            .last_action()
            .filter(|&it| Some(it) != battle.feed.log.entries().last())
            .map(|it| Notice::Remark(format!("Last: {}", it.text)));
        battle.notice = if is_untouched {
            Some(Notice::Briefing)
        } else {
            recap
        };
        cx.drop_typed_ahead = false;
        battle
    }

    /// The game as it stands, as far as those at the keyboard may know it. The table lags behind
    /// this while a scene plays.
    fn view(&self) -> &View {
        self.game.view(self.feed.viewer())
    }

    fn picker(&self) -> Option<&Picker> {
        match &self.state {
            State::Asking(picker) => Some(picker),
            _ => None,
        }
    }

    fn refuse(&mut self, why: impl ToString) {
        self.notice = Some(Notice::Refusal(why.to_string()));
    }

    fn remark(&mut self, words: impl Into<String>) {
        self.notice = Some(Notice::Remark(words.into()));
    }
}

impl Screen for Battle {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        self.keymap()
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Transition {
        self.perform(action, cx)
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        if let Some(Tool::CommandLine(line)) = &mut self.tool {
            if line.input(&input) {
                self.notice = None;
            }
            return Transition::Stay;
        }
        let action = match input {
            _ if self.is_showing() => Some(Action::Skip),
            Input::Mouse(mouse, at) => self.action_for_mouse(mouse, at),
            Input::Key(_) | Input::Paste(_) => None,
        };
        action.map_or(Transition::Stay, |action| self.perform(action, cx))
    }

    fn prompt(&self, theme: &Theme) -> Line<'static> {
        self.prompt_for_now(theme)
    }

    fn help(&self, theme: &Theme) -> Vec<Line<'static>> {
        self.help_for_now(theme)
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        self.draw_all(area, canvas);
    }

    fn alarm(&self) -> Option<Duration> {
        self.feed.playback.alarm()
    }

    fn tick(&mut self, elapsed: Duration, cx: &mut Context) -> Transition {
        self.play_on(elapsed, cx);
        Transition::Stay
    }

    fn closing(&mut self, cx: &mut Context) {
        cx.farewell = Some(self.keeper.farewell());
    }
}
