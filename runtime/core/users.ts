import { fs } from '../os/descriptors.ts';

interface User {
  readonly name: string;
  readonly home: string;
}

/** Falls back on defaults, since a container may run under a user id that is not in the user database. */
export function getCurrentUser(): User {
  try {
    const { username, homedir } = process.getBuiltinModule('node:os').userInfo();
    return { name: username, home: homedir };
  } catch {
    return { name: '?', home: '/' };
  }
}

/** Node can look up only the current user, so any other is read from /etc/passwd. */
export function getUserHome(name: string): string {
  const user = getCurrentUser();
  if (user.name === name) return user.home;
  const accounts = fs.existsSync('/etc/passwd') ? fs.readFileSync('/etc/passwd', 'utf8').split('\n') : [];
  const account = accounts.find((line) => line.startsWith(`${name}:`));
  return account?.split(':')[5] ?? `${process.platform === 'darwin' ? '/Users' : '/home'}/${name}`;
}
