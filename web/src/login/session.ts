import { create } from "zustand";
import { persist } from "zustand/middleware";

/** Scripts cannot see the login cookie, so this remembers that there is one until the server says otherwise. */
export const useSession = create(persist(() => ({ user: null as string | null }), { name: "millrace-session" }));
