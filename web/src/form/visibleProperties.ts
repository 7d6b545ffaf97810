import type { Descriptor } from "./component";
import type { ComponentForm } from "./useComponentForm";

/** The type's own properties that apply under the present values. */
export function visibleProperties(form: ComponentForm, parameters: Record<string, string>): Descriptor[] {
  const { descriptors, properties, problems } = form;
  const effective = (name: string) =>
    (properties.values[name] ?? descriptors.get(name)?.defaultValue)?.replace(
      /#\{(.*?)\}/g,
      (_, parameter: string) => parameters[parameter] ?? "",
    );
  const applies = (descriptor: Descriptor | undefined): boolean =>
    (descriptor?.dependencies ?? []).every(({ propertyName, dependentValues }) => {
      const value = effective(propertyName);
      return (
        value !== undefined && (dependentValues?.includes(value) ?? true) && applies(descriptors.get(propertyName))
      );
    });
  // A property that can do nothing shows only where a flow has set it.
  const matters = ({ name, valueKind, defaultValue }: Descriptor) =>
    !["no-effect", "unsupported"].includes(valueKind) ||
    (form.component.properties[name] ?? null) !== (defaultValue ?? null);

  return Array.from(descriptors.values()).filter(
    (descriptor) =>
      !descriptor.dynamic &&
      ((applies(descriptor) && matters(descriptor)) || problems.some(({ property }) => property === descriptor.name)),
  );
}

/** The properties that the user has named. One that the server has not yet described is described here. */
export function dynamicProperties({ component, descriptors, properties, secrets }: ComponentForm): Descriptor[] {
  const scope = component.facts.dynamicProperty?.expressionLanguageScope ?? "NONE";
  const describe = (name: string): Descriptor => ({
    name,
    displayName: name,
    description: "",
    required: false,
    dynamic: true,
    sensitive: secrets.includes(name),
    supportsEl: scope !== "NONE",
    expressionLanguageScope: scope,
    dependencies: [],
    valueKind: "text",
  });
  return Object.entries(properties.values)
    .filter(([, value]) => value !== null)
    .map(([name]) => descriptors.get(name) ?? describe(name))
    .filter(({ dynamic }) => dynamic);
}
