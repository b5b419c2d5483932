export async function run(_data: string | undefined): Promise<object> {
  return {};
}
