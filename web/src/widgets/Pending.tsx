import { Alert, Center, Loader } from "@mantine/core";

/** Stands in for what has not been fetched. */
export function Pending({ error }: { error: Error | null }) {
  if (error) return <Alert color="red">{error.message}</Alert>;
  return (
    <Center py="xl">
      <Loader size="sm" />
    </Center>
  );
}
