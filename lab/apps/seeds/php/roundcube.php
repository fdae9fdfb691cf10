<?php
$config['db_dsnw'] = 'sqlite:///' . getenv('APP_DATA') . '/mail.db?mode=0600';
$config['temp_dir'] = $config['log_dir'] = getenv('APP_DATA');
$config['imap_host'] = getenv('IMAP_HOST');
$config['smtp_host'] = getenv('SMTP_HOST');
$config['smtp_user'] = '';
$config['mail_domain'] = 'example.com';
$config['des_key'] = 'throw-away-key-of-24-ch.';
$config['session_lifetime'] = 600;
$config['enable_spellcheck'] = false;
$config['plugins'] = [];
