//! Evaluating an expression as a component in some group would.

use std::collections::BTreeMap;

use millrace_api::expression::{Dialect, Environment, Template, parameters};
use millrace_flow::{Group, MASK};

use super::Specimen;
use crate::{Control, Result};

pub struct Evaluation {
    pub outcome: Result<String, Mistake>,
    /// Those of the FlowFile.
    pub attributes: BTreeMap<String, String>,
}

pub struct Mistake {
    pub message: String,
    /// Where in the expression, in bytes.
    pub offset: Option<usize>,
}

impl Control {
    /// `place` is a group, or a component in one, and decides the parameters and the rules for dates.
    pub fn evaluate(&self, expression: &str, place: &str, specimen: Specimen) -> Result<Evaluation> {
        let (attributes, fields) = match specimen {
            Specimen::Given(sample) => (sample.attributes, vec![("fileSize", sample.content.len() as i64)]),
            Specimen::Queued { queue, uuid } => {
                let file = self.queued(&queue, uuid.as_deref())?;
                let fields = vec![
                    ("fileSize", file.size as i64),
                    ("flowFileId", file.id as i64),
                    ("queueDateIndex", file.id as i64),
                    ("entryDate", file.entered),
                    ("lineageStartDate", file.lineage_start),
                    ("lastQueueDate", file.queued),
                ];
                (file.attributes, fields)
            }
        };
        let mut scope = attributes.clone();
        scope.extend(fields.into_iter().map(|(name, number)| (name.into(), number.to_string())));
        Ok(Evaluation { outcome: evaluate(expression, &self.masked_environment(place)?, &scope), attributes })
    }

    fn masked_environment(&self, place: &str) -> Result<Environment> {
        let snapshot = self.snapshot();
        let entry = snapshot.find(place)?;
        let group = if entry.get::<Group>().is_some() { Some(&entry.id) } else { entry.parent.as_ref() };
        let mut environment = Environment::clone(&snapshot.environment(group.map(|id| &**id)));
        for parameter in environment.parameters.values_mut().filter(|parameter| parameter.sensitive) {
            parameter.value = Some(MASK.into());
        }
        if entry.item.component().is_some_and(|component| component.nifi1) {
            environment.dialect = Dialect::V1;
        }
        Ok(environment)
    }
}

fn evaluate(expression: &str, environment: &Environment, scope: &BTreeMap<String, String>) -> Result<String, Mistake> {
    let text = parameters::substitute(expression, environment, true)
        .map_err(|error| Mistake {
            offset: expression.find(&format!("#{{{}}}", error.name)),
            message: error.to_string(),
        })?
        .unwrap_or_default();
    let template = Template::compile(&text, environment).map_err(|error| {
        // Parameters have shifted the text, and the mistake may even be inside one.
        let offset = Template::compile(expression, environment).err().map(|as_typed| as_typed.offset);
        Mistake { message: error.message, offset }
    })?;
    template.evaluate(scope).map(String::from).map_err(|error| Mistake { message: error.to_string(), offset: None })
}
