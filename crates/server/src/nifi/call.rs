//! One request, from its caller to its answer.

use std::{marker::PhantomData, sync::Arc};

use axum::{
    Extension,
    body::Bytes,
    extract::FromRequestParts,
    http::{StatusCode, header::CONTENT_TYPE, request::Parts},
    response::{IntoResponse, Response},
};
use jiff::Timestamp;
use millrace_control::{Author, Control, Transaction};
use millrace_flow::{Entry, FlowIndex, ItemKind};
use serde::Serialize;

use super::{
    dto::{Progress, RevisionDTO},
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

    /// Answers 201.
    pub async fn created<T: Serialize + 'static>(
        self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<Answer<T>> {
        Ok(Answer { status: StatusCode::CREATED, ..self.answer(work).await? })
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
            let progress =
                Progress { request_id, uri, last_updated, complete: true, percent_completed: 100, state: "Complete" };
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
        self.edit(revision.client_id, &label, |edit| {
            edit.expect(id, revision.version)?;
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
    json: Bytes,
    of: PhantomData<fn() -> T>,
}

impl<T: Serialize> Answer<T> {
    fn of(value: &T) -> Result<Self> {
        Ok(Self::written(serde_json::to_vec(value).map_err(Error::internal)?.into()))
    }

    pub fn written(json: Bytes) -> Self {
        Self { status: StatusCode::OK, json, of: PhantomData }
    }
}

impl<T> IntoResponse for Answer<T> {
    fn into_response(self) -> Response {
        (self.status, [(CONTENT_TYPE, "application/json")], self.json).into_response()
    }
}
