import { api, body } from "../api/client";

export const loadGroup = (id: string) => body(api.GET("/process-groups/{id}", { params: { path: { id } } }));
