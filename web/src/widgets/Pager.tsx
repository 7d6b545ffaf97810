import { Pagination } from "@mantine/core";

interface Props {
  noun: string;
  total: number;
  value: number;
  onChange: (value: number) => void;
}

export function Pager({ noun, ...pages }: Props) {
  return (
    <Pagination
      ml="auto"
      size="sm"
      hideWithOnePage
      withControls={false}
      getItemProps={(page) => ({ "aria-label": `${noun} ${page}` })}
      {...pages}
    />
  );
}
