import { json } from "@codemirror/lang-json";
import { xml } from "@codemirror/lang-xml";
import { useMemo } from "react";
import indentXml from "xml-formatter";
import { CodeView } from "../editor/CodeView";
import { indentJson } from "./indentJson";

const [JSON_LANGUAGE, XML_LANGUAGE] = [json(), xml()];
const XML_STYLE = { indentation: "  ", lineSeparator: "\n", collapseContent: true, strictMode: true };

interface Props {
  text: string;
  /** Whether the text is complete enough to be indented safely. */
  indent: boolean;
}

export function JsonView({ text, indent }: Props) {
  const shown = useMemo(() => (indent ? indentJson(text) : text), [text, indent]);
  return <CodeView label="Content" text={shown} language={JSON_LANGUAGE} />;
}

export function XmlView({ text, indent }: Props) {
  const shown = useMemo(
    () => (indent ? indentXml(text, { ...XML_STYLE, throwOnFailure: false }) : text),
    [text, indent],
  );
  return <CodeView label="Content" text={shown} language={XML_LANGUAGE} />;
}
