export const PROFILE = "PROFILE";
