import { Paper } from "@mantine/core";
import { useState } from "react";
import { showPage } from "../../shell/navigation";
import { Page } from "../../shell/Page";
import { usePageSearch } from "../../shell/usePageSearch";
import { type Criteria, readCriteria, writeCriteria } from "./criteria";
import { Results } from "./Results";
import { Retention } from "./Retention";
import { SearchForm } from "./SearchForm";
import classes from "./search.module.css";

export function ProvenancePage() {
  const criteria = readCriteria(usePageSearch()[0]);
  const asked = JSON.stringify(writeCriteria(criteria));
  const [round, setRound] = useState(0);
  const search = (wanted: Criteria) => {
    const address = writeCriteria(wanted);
    if (JSON.stringify(address) === asked) setRound(round + 1);
    else showPage("/provenance", address);
  };
  return (
    <Page fills title="Provenance" description={<Retention key={`${round} ${asked}`} />}>
      <Paper withBorder className={classes.page}>
        <SearchForm asked={asked} onSearch={search} />
        <Results key={`${round} ${asked}`} criteria={criteria} />
      </Paper>
    </Page>
  );
}
