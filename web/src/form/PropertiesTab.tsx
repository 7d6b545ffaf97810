import { useState } from "react";
import { useScope } from "../expression/scope";
import { AddNamed } from "../widgets/AddNamed";
import { Help } from "../widgets/Help";
import { ListIntro } from "../widgets/ListIntro";
import { Subheading } from "../widgets/Subheading";
import { useSearch } from "../widgets/useSearch";
import { firstParagraph } from "../widgets/words";
import type { Descriptor } from "./component";
import { PropertyField } from "./PropertyField";
import type { ComponentForm } from "./useComponentForm";
import { dynamicProperties, visibleProperties } from "./visibleProperties";

const MISSING = "Millrace lacks this type, so it cannot run. Its settings are kept, and survive an export.";

export function PropertiesTab({ form }: { form: ComponentForm }) {
  const { facts } = form.component;
  const [justAdded, setJustAdded] = useState<string>();
  const fixed = visibleProperties(form, useScope().names.parameters);
  const dynamic = dynamicProperties(form);
  const search = useSearch("Find a property", fixed.length + dynamic.length);
  const isFound = ({ name, displayName }: Descriptor) => name === justAdded || search.matches(displayName);
  const field = (descriptor: Descriptor) => (
    <PropertyField
      key={descriptor.name}
      descriptor={descriptor}
      value={form.properties.values[descriptor.name] ?? null}
      saved={form.component.properties[descriptor.name]}
      onChange={(value) => form.properties.set({ [descriptor.name]: value })}
      problems={form.problems.filter(({ property }) => property === descriptor.name)}
      autoFocus={descriptor.name === justAdded}
    />
  );
  const fixedNames = Array.from(form.descriptors.values()).flatMap(({ name, dynamic }) => (dynamic ? [] : name));

  return (
    <>
      <ListIntro text={facts.extensionMissing ? MISSING : <Help text={firstParagraph(facts.description)} />}>
        {search.input}
      </ListIntro>
      <div>{fixed.filter(isFound).map(field)}</div>
      {facts.dynamicProperty && (
        <Subheading title="Properties that you add">
          <Help text={`${facts.dynamicProperty.name} → ${facts.dynamicProperty.description}`} />
        </Subheading>
      )}
      <div>{dynamic.filter(isFound).map(field)}</div>
      {facts.dynamicProperty && (
        <AddNamed
          noun="property"
          nameLabel={facts.dynamicProperty.name}
          taken={[...fixedNames, ...dynamic.map(({ name }) => name)]}
          offersSensitive={facts.supportsSensitiveDynamicProperties}
          onAdd={(name, sensitive) => {
            form.addProperty(name, sensitive);
            setJustAdded(name);
          }}
        />
      )}
    </>
  );
}
