//! The server's settings for prediction, status history and stuck tasks. In `millrace.toml` they are `[monitoring]`.

use std::time::Duration;

use anyhow::{Result, ensure};
use millrace_api::Value;
use millrace_control::monitor::{HistoryOptions, Options, PredictionOptions};
use serde::Deserialize;

use crate::settings::value;

#[derive(clap::Args, Default, Deserialize)]
#[group(id = "monitoring")]
#[command(next_help_heading = "Monitoring")]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    /// Whether to predict back pressure [default: true]
    #[arg(long, env = "MILLRACE_PREDICTION", value_name = "BOOL", value_parser = clap::builder::BoolishValueParser::new())]
    prediction: Option<bool>,

    /// How far back a prediction looks [default: 5 mins]
    #[arg(long, env = "MILLRACE_PREDICTION_WINDOW", value_name = "TIME", value_parser = Duration::parse)]
    #[serde(deserialize_with = "value")]
    prediction_window: Option<Duration>,

    /// How far ahead a queue's expected level is [default: 3 mins]
    #[arg(long, env = "MILLRACE_PREDICTION_INTERVAL", value_name = "TIME", value_parser = Duration::parse)]
    #[serde(deserialize_with = "value")]
    prediction_interval: Option<Duration>,

    /// The least R² at which a prediction is shown [default: 0.9]
    #[arg(long, env = "MILLRACE_PREDICTION_SCORE", value_name = "NUMBER")]
    prediction_score: Option<f64>,

    /// The time between points of the status history [default: 1 min]
    #[arg(long, env = "MILLRACE_STATUS_HISTORY_STEP", value_name = "TIME", value_parser = Duration::parse)]
    #[serde(deserialize_with = "value")]
    status_history_step: Option<Duration>,

    /// For how long every point is kept [default: 24 hours]
    #[arg(long, env = "MILLRACE_STATUS_HISTORY_DETAIL", value_name = "TIME", value_parser = Duration::parse)]
    #[serde(deserialize_with = "value")]
    status_history_detail: Option<Duration>,

    /// For how long the means of 30 points are kept [default: 30 days]
    #[arg(long, env = "MILLRACE_STATUS_HISTORY_RETENTION", value_name = "TIME", value_parser = Duration::parse)]
    #[serde(deserialize_with = "value")]
    status_history_retention: Option<Duration>,

    /// When a task that is still running counts as stuck [default: 1 min]
    #[arg(long, env = "MILLRACE_STUCK_AFTER", value_name = "TIME", value_parser = Duration::parse)]
    #[serde(deserialize_with = "value")]
    stuck_after: Option<Duration>,
}

impl Settings {
    pub fn options(&self, file: &Self) -> Result<Options> {
        let (usual, usual_prediction) = (Options::default(), PredictionOptions::default());
        let time = |of: fn(&Self) -> Option<Duration>, usual| of(self).or(of(file)).unwrap_or(usual);
        let prediction = PredictionOptions {
            window: time(|it| it.prediction_window, usual_prediction.window),
            interval: time(|it| it.prediction_interval, usual_prediction.interval),
            score: self.prediction_score.or(file.prediction_score).unwrap_or(usual_prediction.score),
        };
        let history = HistoryOptions {
            step: time(|it| it.status_history_step, usual.history.step),
            detail: time(|it| it.status_history_detail, usual.history.detail),
            retention: time(|it| it.status_history_retention, usual.history.retention),
        };
        let windows = Duration::from_secs(30)..=Duration::from_hours(1);
        ensure!(windows.contains(&prediction.window), "prediction-window must be from 30 seconds to an hour");
        ensure!((0.0..=1.0).contains(&prediction.score), "prediction-score must be from 0 to 1");
        ensure!(history.step >= Duration::from_secs(1), "status-history-step must be at least a second");
        ensure!(history.detail >= history.step, "status-history-detail must be at least status-history-step");
        ensure!(history.retention >= history.detail, "status-history-retention must be at least status-history-detail");
        Ok(Options {
            prediction: self.prediction.or(file.prediction).unwrap_or(true).then_some(prediction),
            history,
            stuck_after: time(|it| it.stuck_after, usual.stuck_after),
        })
    }
}
