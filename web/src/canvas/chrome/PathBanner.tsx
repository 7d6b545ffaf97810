import { Button, CloseButton } from "@mantine/core";
import { IconRoute } from "@tabler/icons-react";
import { attempt } from "../../actions/action";
import { viewActions } from "../actions/view";
import { useLitPath } from "../state/path";
import classes from "./chrome.module.css";

export function PathBanner() {
  const { path } = useLitPath();
  if (!path) return null;
  const { title, back } = path;
  return (
    <section aria-label="Lit path" className={classes.banner}>
      <IconRoute size={18} color="var(--lit)" />
      <p title={title}>{title}</p>
      {back && (
        <Button variant="subtle" size="compact-sm" onClick={() => attempt(back.run)}>
          {back.label}
        </Button>
      )}
      <CloseButton aria-label={viewActions.putOutPath.label} onClick={viewActions.putOutPath.run} />
    </section>
  );
}
