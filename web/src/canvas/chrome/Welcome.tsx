import { Text, Title } from "@mantine/core";
import { IconBulb, IconFileImport, IconPlus, type TablerIcon } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { attempt } from "../../actions/action";
import { addActions } from "../actions/add";
import { addExample, examplesQuery } from "../edits/examples";
import { viewCentre } from "../state/view";
import classes from "./Welcome.module.css";

function Card({ icon: Icon, title, text, run }: { icon: TablerIcon; title: string; text: string; run: () => unknown }) {
  return (
    <button type="button" className={classes.card} onClick={() => attempt(run)}>
      <Icon size={22} stroke={1.7} />
      <b>{title}</b>
      <span>{text}</span>
    </button>
  );
}

/** The first screen of an instance that has no flow yet. */
export function Welcome({ onDismiss }: { onDismiss: () => void }) {
  const { data: examples = [] } = useQuery(examplesQuery);
  return (
    <section aria-label="Welcome" className={classes.welcome}>
      <div>
        <Title order={1} size="h2">
          Welcome to Millrace
        </Title>
        <Text c="dimmed" mt={6}>
          Draw a flow, start it, and watch your data move.
        </Text>
        <div className={classes.cards}>
          <Card
            icon={IconPlus}
            title="Start with an empty flow"
            text="Drag processors onto the canvas, and connect them."
            run={onDismiss}
          />
          <Card
            icon={IconFileImport}
            title="Import a flow"
            text="Choose or drop a NiFi flow definition, template or flow.json.gz, or a YAML flow. It arrives stopped."
            run={addActions.import.run}
          />
        </div>
        <Title order={2} size="h5" mt={36}>
          Or try an example
        </Title>
        <div className={classes.cards}>
          {examples.map(({ id, name, description }) => (
            <Card key={id} icon={IconBulb} title={name} text={description} run={() => addExample(id, viewCentre())} />
          ))}
        </div>
      </div>
    </section>
  );
}

export function EmptyHint() {
  return (
    <p className={classes.hint}>
      <b>Nothing here yet</b>
      Drag a processor in from the toolbar, double-click to add one by name, or drop a flow file.
    </p>
  );
}
