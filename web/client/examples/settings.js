export const url = process.env.SAHAYAK_URL ?? "http://127.0.0.1:8080";
export const key = process.env.SAHAYAK_KEY;
export const model = process.env.SAHAYAK_MODEL ?? "auto";
