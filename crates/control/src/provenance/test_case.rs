//! A flow test from an event: its input, its processor as that is now, and what the one makes of the other.

use std::io::Read;

use millrace_api::DataSize;
use millrace_cases::Recording;
use millrace_engine::{Plan, Sample};
use millrace_flow::{Flow, Processor};

use super::Event;
use crate::{Control, Error, Result, error::refuse};

const LARGEST_INPUT: DataSize = DataSize(4 << 20);

impl Control {
    /// The text of a file for `millrace test`. Masked attributes are masked in it, and secrets are left out.
    pub fn test_case(&self, event: &Event) -> Result<String> {
        let Some(input) = &event.before else {
            refuse!(Conflict, "The FlowFile began here, so there is no input to test.")
        };
        let flow = self.flow_to_test(&event.component.id)?;
        let plan = Plan::new(&flow, self.registry(), self.overrides());
        self.refuse_effects(&flow, &plan, "a test of it would do so too")?;
        let size = DataSize(input.content().len());
        if size > LARGEST_INPUT {
            refuse!(Conflict, "A test takes an input of up to {LARGEST_INPUT}, and this is {size}.");
        }
        let mut sample = Sample { attributes: input.attributes(self.masking()).0, content: Vec::new() };
        self.past_content(input)?.read_to_end(&mut sample.content)?;

        let name =
            format!("{} on {}", event.component.entry.name, sample.attributes.get("filename").map_or("", |it| it));
        let (time, registry, masking) = (event.time, self.registry(), self.masking());
        let recording = Recording { name: &name, flow: &flow, input: sample, time, registry, masking };
        recording.write().map_err(|error| Error::Conflict(format!("This event makes no test: {error:#}.")))
    }

    fn flow_to_test(&self, id: &str) -> Result<Flow> {
        let snapshot = self.snapshot();
        let Ok(original) = snapshot.get::<Processor>(id) else {
            refuse!(Conflict, "Only an event of a processor that the flow still has can become a test.");
        };
        let (mut flow, mut component) = (snapshot.alone(id)?, original.component.clone());
        // A test names it in addresses, in which its own name might not be safe.
        component.name = component.short_class().into();
        let auto_terminated = snapshot.report(id).into_iter().flat_map(|report| report.routes.clone()).collect();
        flow.root.processors = vec![Processor { component, auto_terminated, ..Processor::default() }];
        flow.root.services.iter_mut().for_each(|service| service.disabled = false);
        let parameters = flow.parameter_contexts.iter_mut().flat_map(|context| &mut context.parameters);
        for parameter in parameters {
            parameter.value = self.overrides().get(&parameter.name).cloned().or(parameter.value.take());
        }
        Ok(flow)
    }
}
