import { Anchor, Text } from "@mantine/core";
import type { Schema } from "../api/client";
import { formatCount } from "../live/format";

/** Messages link to the public address, which need not be the one that this page has. */
const onThisPage = (link: string) => link.slice(link.indexOf("#"));

export function AlertView({ alert: { title, summary, link, bulletins } }: { alert: Schema<"AlertDTO"> }) {
  return (
    <div>
      <Anchor size="sm" fw={500} href={onThisPage(link)}>
        {title}
      </Anchor>{" "}
      <Text span size="sm" c="dimmed">
        · {summary}
      </Text>
      {bulletins.map((quote) => (
        <Anchor key={quote.link + quote.message} size="xs" c="inherit" lineClamp={1} href={onThisPage(quote.link)}>
          {formatCount(quote.count)} × {quote.message}
        </Anchor>
      ))}
    </div>
  );
}
