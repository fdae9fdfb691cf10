import type { ServerRecipe } from './process-server.js';

export const PHP_PACKAGES = ['php-cli', 'php-intl', 'php-mbstring', 'php-sqlite3', 'php-xml'];

const PROGRAM_STARTERS = 'exec,passthru,popen,proc_open,shell_exec,system,mail';
const HTTP_CLIENTS = 'curl_exec,curl_multi_exec';
const SOCKET_OPENERS = 'fsockopen,pfsockopen,stream_socket_client';

interface PhpOptions {
  env?: Record<string, string>;
  /** A script that runs before each request. */
  prepend?: string;
  /** Only for an app whose settings fix where it connects. */
  sockets?: boolean;
}

/** PHP's own web server over `root`, unable to start programs or call out. `APP_DATA` names the data folder. */
export function phpServer(root: string, { env, prepend = '', sockets = false }: PhpOptions = {}): ServerRecipe {
  return (port, data) => {
    const settings = {
      allow_url_fopen: 0,
      auto_prepend_file: prepend,
      disable_functions: [PROGRAM_STARTERS, HTTP_CLIENTS, ...(sockets ? [] : [SOCKET_OPENERS])].join(),
      'opcache.enable_cli': 1,
      'session.save_path': data,
      sys_temp_dir: data,
    };
    const flags = Object.entries(settings).flatMap(([name, value]) => ['-d', `${name}=${value}`]);
    return { program: 'php', args: [...flags, '-S', `127.0.0.1:${port}`, '-t', root], env: { APP_DATA: data, ...env } };
  };
}
