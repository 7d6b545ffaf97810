//! One request, from its caller to its answer.

use std::{collections::BTreeMap, marker::PhantomData, sync::Arc};

use axum::{
    Extension,
    body::Bytes,
    extract::FromRequestParts,
    http::{
        StatusCode,
        header::{CONTENT_TYPE, LOCATION},
        request::Parts,
    },
    response::{IntoResponse, Response},
};
use jiff::Timestamp;
use millrace_control::{Author, Control, Transaction, lookout::Lookout};
use millrace_flow::{Entry, FlowIndex, ItemKind};
use serde::{Deserialize, Serialize};

use super::{
    dto::{Progress, RevisionDTO, UpdateStepDTO},
    recent::Remembered,
    text,
    view::View,
};
use crate::{App, Caller, Error, Result};

/// What NiFi accepts for the id of the root group.
const ROOT: &str = "root";

pub struct Call {
    app: App,
    pub caller: Caller,
    pub remembered: Arc<Remembered>,
}

impl FromRequestParts<App> for Call {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self> {
        let caller = Caller::from_request_parts(parts, app).await?;
        let Extension(remembered) = Extension::from_request_parts(parts, app).await.map_err(Error::internal)?;
        Ok(Self { app: app.clone(), caller, remembered })
    }
}

impl Call {
    /// Does the work, and writes its JSON, off the reactor.
    pub async fn answer<T: Serialize + 'static>(
        self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<Answer<T>> {
        self.blocking(|call| Answer::of(&work(call)?)).await
    }

    /// Answers 201, with the entity's `uri` as its location.
    pub async fn created<T: Serialize + 'static>(
        self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<Answer<T>> {
        #[derive(Deserialize)]
        struct Located {
            uri: Option<String>,
        }
        self.blocking(|call| {
            let answer = Answer::of(&work(call)?)?;
            let Located { uri } = serde_json::from_slice(&answer.json).map_err(Error::internal)?;
            Ok(Answer { status: StatusCode::CREATED, location: uri, ..answer })
        })
        .await
    }

    /// Does at once what NiFi does in the background, and keeps the answer under `folder` for clients that poll.
    pub async fn finished_request<T: Serialize + 'static>(
        self,
        folder: String,
        work: impl FnOnce(&Self, Progress) -> Result<T> + Send + 'static,
    ) -> Result<Answer<T>> {
        self.blocking(move |call| {
            let request_id = uuid::Uuid::new_v4().to_string();
            let path = format!("{folder}/{request_id}");
            let (uri, last_updated) = (call.caller.uri(&path), text::date_and_time(Timestamp::now()));
            let (state, complete) = ("Complete", true);
            let update_steps = [UpdateStepDTO { description: "Do what was asked", complete }];
            let progress =
                Progress { request_id, uri, last_updated, complete, percent_completed: 100, state, update_steps };
            let answer = Answer::of(&work(call, progress)?)?;
            call.remembered.requests.keep(path, answer.json.clone());
            Ok(answer)
        })
        .await
    }

    pub async fn blocking<T: Send + 'static>(
        self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.app.clone().blocking(move |_| work(&self)).await
    }

    pub fn control(&self) -> &Control {
        &self.app.control
    }

    pub fn lookout(&self) -> &Lookout {
        &self.app.lookout
    }

    /// The flow as it is now.
    pub fn view(&self) -> View<'_> {
        View::new(self.control(), &self.caller)
    }

    /// The id of the component of this kind that a path names.
    pub fn resolve(&self, kind: ItemKind, id: &str) -> Result<String> {
        Ok(find(&self.control().snapshot(), kind, id)?.id.to_string())
    }

    pub fn author(&self, client_id: Option<String>) -> Author {
        Author { user: self.caller.user.to_string(), client_id }
    }

    /// Makes one step of undo, under this label.
    pub fn edit<T>(
        &self,
        client_id: Option<String>,
        label: &str,
        change: impl FnOnce(&mut Transaction) -> millrace_control::Result<T>,
    ) -> Result<T> {
        Ok(self.control().edit(&self.author(client_id), label, change)?)
    }

    /// Edits one component, if the client has seen its last revision. The label is the verb and the component's name.
    pub fn edit_at<T>(
        &self,
        verb: &str,
        id: &str,
        revision: RevisionDTO,
        change: impl FnOnce(&mut Transaction) -> millrace_control::Result<T>,
    ) -> Result<T> {
        let label = format!("{verb} {}", title(self.control().snapshot().find(id)?));
        self.edit_at_all(&label, &[(id.into(), revision)].into(), change)
    }

    /// Makes an edit if the client has seen the last revision of each of these components.
    pub fn edit_at_all<T>(
        &self,
        label: &str,
        revisions: &BTreeMap<String, RevisionDTO>,
        change: impl FnOnce(&mut Transaction) -> millrace_control::Result<T>,
    ) -> Result<T> {
        self.edit(revisions.values().next().and_then(|revision| revision.client_id.clone()), label, |edit| {
            revisions.iter().try_for_each(|(id, revision)| edit.expect(id, revision.version))?;
            change(edit)
        })
    }
}

pub fn find<'f>(flow: &'f FlowIndex, kind: ItemKind, id: &str) -> millrace_control::Result<&'f Entry> {
    let entry = flow.entry(if id == ROOT { flow.root() } else { id }).filter(|entry| entry.item.kind() == kind);
    entry.ok_or_else(|| millrace_control::Error::NotFound(format!("There is no {kind} with the id '{id}'.")))
}

/// A component's name, or its kind if it has none.
pub fn title(entry: &Entry) -> String {
    match (entry.item.name(), entry.item.kind()) {
        ("", kind) | (_, kind @ ItemKind::Label) => kind.to_string(),
        (name, _) => name.into(),
    }
}

/// A `T`, already written as JSON.
pub struct Answer<T> {
    status: StatusCode,
    location: Option<String>,
    json: Bytes,
    of: PhantomData<fn() -> T>,
}

impl<T: Serialize> Answer<T> {
    fn of(value: &T) -> Result<Self> {
        Ok(Self::written(serde_json::to_vec(value).map_err(Error::internal)?.into()))
    }

    pub fn written(json: Bytes) -> Self {
        Self { status: StatusCode::OK, location: None, json, of: PhantomData }
    }
}

impl<T> IntoResponse for Answer<T> {
    fn into_response(self) -> Response {
        let location = self.location.map(|uri| [(LOCATION, uri)]);
        (self.status, [(CONTENT_TYPE, "application/json")], location, self.json).into_response()
    }
}
