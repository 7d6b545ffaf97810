//! Bulletins.

use std::{collections::HashMap, time::Duration};

use jiff::Timestamp;
use millrace_control::{BulletinQuery, PostedBulletin, monitor::level_name};
use millrace_flow::{Id, ItemKind};

use super::View;
use crate::nifi::{
    dto::{BulletinDTO, BulletinEntity, BulletinOrigin},
    text,
};

/// An entity shows at most so many, and none older than this.
const SHOWN: usize = 5;
const LIFE: Duration = Duration::from_secs(300);

pub struct Latest {
    posted: Vec<PostedBulletin>,
    /// For each component and each group around it, places in `posted`, newest first.
    by_owner: HashMap<Id, Vec<usize>>,
}

impl View<'_> {
    pub fn bulletins_of(&self, id: &str) -> Vec<BulletinEntity> {
        let latest = self.bulletins.get_or_init(|| self.latest_bulletins());
        latest.by_owner.get(id).into_iter().flatten().map(|&place| bulletin(&latest.posted[place])).collect()
    }

    fn latest_bulletins(&self) -> Latest {
        let query = BulletinQuery { within: Some(LIFE), ..BulletinQuery::default() };
        let posted = self.control.bulletins(&query).unwrap_or_default();
        let mut by_owner: HashMap<Id, Vec<usize>> = HashMap::new();
        for (place, PostedBulletin { bulletin, .. }) in posted.iter().enumerate().rev() {
            let source = &bulletin.component_id;
            for owner in self.entry(source).into_iter().chain(self.ancestors(source)) {
                let places = by_owner.entry(owner.id.clone()).or_default();
                places.extend((places.len() < SHOWN).then_some(place));
            }
        }
        Latest { posted, by_owner }
    }
}

pub fn bulletin(PostedBulletin { bulletin, group, kind }: &PostedBulletin) -> BulletinEntity {
    let time = Timestamp::from_millisecond(bulletin.time).unwrap_or_default();
    let origin = BulletinOrigin {
        id: bulletin.id,
        group_id: group.as_deref().map(str::to_owned),
        source_id: bulletin.component_id.clone(),
        timestamp: text::time_of_day(time),
        timestamp_iso: time.to_string(),
    };
    let level = level_name(bulletin.level);
    let source_type = match kind {
        Some(ItemKind::Processor) => "PROCESSOR",
        Some(ItemKind::Service) => "CONTROLLER_SERVICE",
        Some(ItemKind::InputPort) => "INPUT_PORT",
        Some(ItemKind::OutputPort) => "OUTPUT_PORT",
        Some(ItemKind::ReportingTask) => "REPORTING_TASK",
        _ => "FLOW_CONTROLLER",
    };
    let (source_name, message) = (bulletin.component_name.clone(), bulletin.message.clone());
    let bulletin =
        BulletinDTO { origin: origin.clone(), category: "Log Message", source_name, source_type, level, message };
    BulletinEntity { origin, can_read: true, bulletin }
}
