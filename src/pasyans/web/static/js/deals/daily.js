export function openDaily() {}
