import { IconPhotoOff } from "@tabler/icons-react";
import { useEffect, useState } from "react";
import { Empty } from "../widgets/Empty";
import classes from "./content.module.css";

export function ImageView({ bytes }: { bytes: Uint8Array<ArrayBuffer> }) {
  const [address, setAddress] = useState<string>();
  const [broken, setBroken] = useState<string>();
  useEffect(() => {
    // Browsers tell picture formats by their bytes. With this type, none opens the address as a page.
    const created = URL.createObjectURL(new Blob([bytes], { type: "image/png" }));
    setAddress(created);
    return () => URL.revokeObjectURL(created);
  }, [bytes]);
  if (address && broken === address) return <Empty icon={IconPhotoOff} title="This is not a picture" />;
  return <img className={classes.image} src={address} alt="Content" onError={() => setBroken(address)} />;
}
